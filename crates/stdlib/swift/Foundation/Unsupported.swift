// Well-known names of Foundation and Dispatch that are not provided. Any use of one is reported as not supported.

// MARK: Threads and processes

@_unsupported struct DispatchQueue {}
@_unsupported struct DispatchGroup {}
@_unsupported struct DispatchSemaphore {}
@_unsupported struct DispatchWorkItem {}
@_unsupported struct DispatchQoS {}
@_unsupported struct DispatchSource {}
@_unsupported struct OperationQueue {}
@_unsupported struct Operation {}
@_unsupported struct BlockOperation {}
@_unsupported struct RunLoop {}
@_unsupported struct Timer {}
@_unsupported struct NSCondition {}
@_unsupported struct NSRecursiveLock {}
@_unsupported struct Process {}
@_unsupported struct Pipe {}
@_unsupported struct NotificationCenter {}
@_unsupported struct Notification {}
@_unsupported func dispatchMain()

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

@_unsupported struct NSRegularExpression {}
@_unsupported struct NSTextCheckingResult {}
@_unsupported struct NSRange {}
@_unsupported struct NSPredicate {}
@_unsupported struct Formatter {}
@_unsupported struct MeasurementFormatter {}
@_unsupported struct DateComponentsFormatter {}
@_unsupported struct XMLParser {}
@_unsupported func NSStringFromClass()
@_unsupported struct AttributedString {}
@_unsupported struct NSAttributedString {}
@_unsupported struct ByteCountFormatter {}
@_unsupported func NSMakeRange()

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

@_unsupported struct Calendar {}
@_unsupported struct DateComponents {}
@_unsupported struct DateInterval {}
@_unsupported struct DateFormatter {}
@_unsupported struct ISO8601DateFormatter {}
@_unsupported struct TimeZone {}
@_unsupported struct Measurement {}
@_unsupported func NSDecimalRound()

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

@_unsupported struct JSONEncoder {}
@_unsupported struct JSONDecoder {}
@_unsupported struct JSONSerialization {}
@_unsupported struct PropertyListEncoder {}
@_unsupported struct PropertyListDecoder {}
@_unsupported struct UserDefaults {}
@_unsupported struct Bundle {}
@_unsupported struct InputStream {}
@_unsupported struct OutputStream {}
@_unsupported struct URLSession {}
@_unsupported struct URLRequest {}
@_unsupported struct URLComponents {}
@_unsupported struct CocoaError {}
@_unsupported struct ObjCBool {}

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

@_unsupported struct NSMutableString {}
@_unsupported struct NSValue {}
@_unsupported struct NSArray {}
@_unsupported struct NSMutableArray {}
@_unsupported struct NSDictionary {}
@_unsupported struct NSMutableDictionary {}
@_unsupported struct NSSet {}
@_unsupported struct NSMutableSet {}
@_unsupported struct NSCountedSet {}
@_unsupported struct NSOrderedSet {}
@_unsupported struct NSMutableOrderedSet {}
@_unsupported struct NSData {}
@_unsupported struct NSMutableData {}
@_unsupported struct NSURL {}
@_unsupported struct NSCache {}
@_unsupported struct NSSortDescriptor {}
@_unsupported struct SortDescriptor {}
@_unsupported struct KeyPathComparator {}
@_unsupported struct NSCoder {}
@_unsupported protocol NSCoding {}
@_unsupported struct IndexSet {}
@_unsupported struct IndexPath {}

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
