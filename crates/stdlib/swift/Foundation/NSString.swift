/// A boxed string, whose positions count UTF-16 units.
final class NSString: NSObject, ExpressibleByStringLiteral {
    typealias StringLiteralType = String

    let _text: String

    init(string: String) {
        _text = string
        super.init()
    }

    convenience init(stringLiteral value: String) { self.init(string: value) }
    convenience init(format: String, _ arguments: any CVarArg...) {
        self.init(string: String(format: format, arguments: arguments))
    }

    var length: Int { _text.utf16.count }
    func character(at index: Int) -> UInt16 { _text.utf16[String.Index(utf16Offset: index, in: _text)] }
    func substring(from index: Int) -> String { _text.substring(from: String.Index(utf16Offset: index, in: _text)) }
    func substring(to index: Int) -> String { _text.substring(to: String.Index(utf16Offset: index, in: _text)) }
    func substring(with range: NSRange) -> String { _text[range._checkedIndices(in: _text)]._text }

    func range(of target: String, options: String.CompareOptions = []) -> NSRange {
        _text.range(of: target, options: options).map { NSRange($0, in: _text) } ?? NSRange._notFound
    }

    func replacingCharacters(in range: NSRange, with replacement: String) -> String {
        _text.replacingCharacters(in: range._checkedIndices(in: _text), with: replacement)
    }

    func replacingOccurrences(of target: String, with replacement: String) -> String {
        _text.replacingOccurrences(of: target, with: replacement)
    }

    func trimmingCharacters(in set: CharacterSet) -> String { _text.trimmingCharacters(in: set) }
    func contains(_ other: String) -> Bool { _text.contains(other) }
    func components(separatedBy separator: String) -> [String] { _text.components(separatedBy: separator) }

    var lastPathComponent: String { _lastComponent(of: _text) }
    var pathExtension: String { _extension(of: _text) }
    var deletingLastPathComponent: String { _parentPath(of: _text) }
    var deletingPathExtension: String { _withoutExtension(_text) }
    func appendingPathComponent(_ component: String) -> String { _trimmedPath(_joinedPath(_text, component)) }

    /// The copy is never freed, as a program may use it after this object has gone.
    var utf8String: UnsafePointer<CChar>? { UnsafePointer<CChar>(strdup(_text)) }

    var integerValue: Int { Scanner(string: _text).scanInt() ?? 0 }
    var intValue: Int32 { Int32(clamping: integerValue) }
    var doubleValue: Double { Scanner(string: _text).scanDouble() ?? 0 }
    var floatValue: Float { Float(doubleValue) }

    override var description: String { _text }
    override var hash: Int { _text.hashValue }
    override func isEqual(_ object: Any?) -> Bool { (object as? NSString)?._text == _text }
}

extension String {
    init(_ boxed: NSString) { self = boxed._text }
}
