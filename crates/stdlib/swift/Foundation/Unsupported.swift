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
    @_unsupported func formatted<Style>(_ style: Style) -> String
}

extension Scanner {
    @_unsupported func scanLocation()
    @_unsupported func scanHexInt32()
    @_unsupported func scanInt32()
    @_unsupported func scanInt64()
    @_unsupported func scanFloat()
    @_unsupported func scanDecimal()
}

// MARK: Dates

extension Date {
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
