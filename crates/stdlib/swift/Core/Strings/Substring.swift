/// A part of a string, whose indices it shares.
struct Substring: StringProtocol, RangeReplaceableCollection {
    typealias Element = Character
    typealias Index = String.Index
    typealias Iterator = String.Iterator
    typealias SubSequence = Substring
    typealias Indices = DefaultIndices<Substring>
    typealias StringLiteralType = String
    typealias StringInterpolation = DefaultStringInterpolation

    var _base: String
    /// Both are at scalars.
    var startIndex: String.Index
    var endIndex: String.Index

    @_transparent init(_base: String, startIndex: String.Index, endIndex: String.Index) {
        self._base = _base
        self.startIndex = startIndex
        self.endIndex = endIndex
    }

    init(_ content: String) { self.init(_base: content, startIndex: content.startIndex, endIndex: content.endIndex) }
    init(_ content: Substring) { self = content }
    init() { self.init(String()) }
    init(stringLiteral value: String) { self.init(value) }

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
        let replaced: _Span = _span.part(subrange)
        let following: Int = _base._size - endIndex._offset
        _stringReplace(&_base, replaced, String(newElements))
        endIndex = String.Index(_offset: _base._size - following, _IndexDetails.scalar)
        startIndex = _remeasuredStart(_base, startIndex, endIndex)
    }

    func filter(_ isIncluded: (Character) throws -> Bool) rethrows -> String { try _text.filter(isIncluded) }

    mutating func write(_ other: String) { append(contentsOf: other) }
}
