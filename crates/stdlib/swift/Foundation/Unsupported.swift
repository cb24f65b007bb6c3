// Members that Foundation has and this library lacks. Any use of one is reported as not supported.
// Unsupported.txt has the top-level names.

// MARK: Threads and processes

extension Thread {
    @_unsupported static var current: Thread { Thread() }
    @_unsupported static func detachNewThread()
}

extension ProcessInfo {
    @_unsupported func hostName()
    @_unsupported func physicalMemory()
    @_unsupported func operatingSystemVersion()
    @_unsupported func operatingSystemVersionString()
}

// MARK: Text

extension String.CompareOptions {
    @_unsupported static var regularExpression: String.CompareOptions { [] }
    @_unsupported static var widthInsensitive: String.CompareOptions { [] }
}

extension String.Encoding {
    @_unsupported static var utf16: String.Encoding { .utf8 }
    @_unsupported static var utf32: String.Encoding { .utf8 }
    @_unsupported static var unicode: String.Encoding { .utf8 }
}

extension StringProtocol {
    @_unsupported func enumerateSubstrings()
    @_unsupported func applyingTransform()
}

extension Numeric {
    @_unsupported func formatted()
}

extension NumberFormatter.Style {
    @_unsupported static var currency: NumberFormatter.Style { .none }
    @_unsupported static var currencyAccounting: NumberFormatter.Style { .none }
    @_unsupported static var currencyISOCode: NumberFormatter.Style { .none }
    @_unsupported static var currencyPlural: NumberFormatter.Style { .none }
    @_unsupported static var scientific: NumberFormatter.Style { .none }
    @_unsupported static var spellOut: NumberFormatter.Style { .none }
    @_unsupported static var ordinal: NumberFormatter.Style { .none }
}

extension NumberFormatter {
    @_unsupported func number()
    @_unsupported func locale()
    @_unsupported func currencySymbol()
    @_unsupported func currencyCode()
    @_unsupported func positiveFormat()
    @_unsupported func positivePrefix()
    @_unsupported func usesSignificantDigits()
    @_unsupported func minimumSignificantDigits()
    @_unsupported func maximumSignificantDigits()
    @_unsupported func maximumIntegerDigits()
}

extension Scanner {
    @_unsupported func scanLocation()
    @_unsupported func scanHexInt32()
    @_unsupported func scanInt32()
    @_unsupported func scanInt64()
    @_unsupported func scanFloat()
    @_unsupported func scanDecimal()
}

// MARK: Calendars and quantities

/// Foundation rounds these in ways of its own.
extension Decimal {
    @_unsupported static func / (lhs: Decimal, rhs: Decimal) -> Decimal { lhs }
    @_unsupported static func /= (lhs: inout Decimal, rhs: Decimal) {}
}

extension Date {
    @_unsupported func ISO8601Format()
    @_unsupported func formatted()
}

// MARK: Storage and the network

extension URL {
    @_unsupported init?(string: String) { return nil }
}

extension FileManager {
    @_unsupported func contentsOfDirectory()
    @_unsupported func createDirectory()
    @_unsupported func copyItem()
    @_unsupported func moveItem()
    @_unsupported func attributesOfItem()
    @_unsupported func enumerator()
    @_unsupported func urls()
}

extension FileHandle {
    @_unsupported func seek()
    @_unsupported func offset()
    @_unsupported func truncate()
    @_unsupported func readabilityHandler()
}

extension Data {
    @_unsupported func withUnsafeMutableBytes()
    @_unsupported func base64EncodedData()
}

extension UUID {
    @_unsupported func uuid()
}

// MARK: Objective-C's classes

extension NSString {
    @_unsupported func utf8String()
    @_unsupported func boolValue()
    @_unsupported func range()
    @_unsupported func components()
    @_unsupported func replacingOccurrences()
    @_unsupported func replacingCharacters()
    @_unsupported func lastPathComponent()
    @_unsupported func pathExtension()
    @_unsupported func deletingLastPathComponent()
    @_unsupported func deletingPathExtension()
    @_unsupported func appendingPathComponent()
    @_unsupported func expandingTildeInPath()
}
