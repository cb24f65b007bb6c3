/// A span of a string, whose indices it shares.
struct Substring: StringProtocol, RangeReplaceableCollection {
    typealias Element = Character
    typealias Index = String.Index
    typealias Iterator = String.Iterator
    typealias SubSequence = Substring
    typealias Indices = DefaultIndices<Substring>
    typealias StringLiteralType = String
    typealias StringInterpolation = DefaultStringInterpolation
    typealias UTF8View = String.UTF8View
    typealias UTF16View = String.UTF16View
    typealias UnicodeScalarView = String.UnicodeScalarView

    var _base: String
    var _span: _Span

    @_transparent init(_base: String, _span: _Span) {
        self._base = _base
        self._span = _span
    }

    init(_ content: String) { self.init(_base: content, _span: content._span) }
    init() { self.init(String()) }
    init(stringLiteral value: String) { self.init(value) }
    init(_ scalars: String.UnicodeScalarView) { self.init(_base: scalars._base, _span: scalars._span) }
    init(_ bytes: String.UTF8View) { self.init(_base: bytes._base, _span: bytes._span) }

    var base: String { _base }
    var _text: String { _stringSlice(_base, _span) }

    static func == (lhs: Substring, rhs: Substring) -> Bool { lhs._compare(rhs) == 0 }
    static func < (lhs: Substring, rhs: Substring) -> Bool { lhs._compare(rhs) < 0 }

    func hash(into hasher: inout Hasher) {
        let key: (UInt64, UInt64) = _stringHashKey(_base, _span, hasher._state)
        hasher._combine(word: key.0)
        hasher._combine(word: key.1)
    }

    mutating func replaceSubrange<C: Collection>(_ subrange: Range<String.Index>, with newElements: C)
    where C.Element == Character {
        _replaceText(in: &_base, &_span, subrange, with: String(newElements))
    }

    func filter(_ isIncluded: (Character) throws -> Bool) rethrows -> String { try _text.filter(isIncluded) }

    mutating func write(_ other: String) { append(contentsOf: other) }
}

/// Replaces a range inside a span of a string, and moves the end of the span to suit.
func _replaceText(in base: inout String, _ span: inout _Span, _ range: Range<String.Index>, with text: String) {
    let following: Int = base._size - span.end
    _stringReplace(&base, span.part(range), text)
    span.end = base._size - following
    span.start = Swift.min(span.start, span.end)
}
