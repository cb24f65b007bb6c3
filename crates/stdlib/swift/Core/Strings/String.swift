// `String`: its two forms, and what changes it. What reads it is on `StringProtocol`.

/// Offsets of bytes in a string.
struct _Span {
    var start: Int
    var end: Int

    @_transparent init(_ start: Int, _ end: Int) {
        self.start = start
        self.end = end
    }

    @_transparent var count: Int { end &- start }

    /// Traps unless a part can start at the offset.
    @_transparent func checkElement(_ offset: Int) {
        _check(start <= offset && offset < end, "String index is out of bounds")
    }

    /// Traps unless the offset is inside or at the end.
    @_transparent func checkPosition(_ offset: Int) {
        _check(start <= offset && offset <= end, "String index is out of bounds")
    }

    /// Traps unless the range is inside.
    func part(_ range: Range<String.Index>) -> _Span {
        _check(
            start <= range.lowerBound._offset && range.upperBound._offset <= end, "String index range is out of bounds")
        return _Span(range.lowerBound._offset, range.upperBound._offset)
    }

    var range: Range<String.Index> {
        Range<String.Index>(uncheckedBounds: (lower: String.Index(_offset: start), upper: String.Index(_offset: end)))
    }
}

struct String {
    var _word: UInt64
    var _storage: _Buffer<UInt8>

    @_transparent init() { self = "" }

    /// The byte must be ASCII other than CR.
    @_transparent init(_plainByte byte: UInt8) {
        _word = _convert(byte)
        _storage = _bits(0x8100_0000_0000_0000 as UInt64)
    }

    @_transparent var _high: UInt64 { _bits(_storage) }
    @_transparent var _isSmall: Bool { (_bits(_storage) as Int) < 0 }
    @_transparent var _isSmallAndPlain: Bool { _high &>> 62 == 2 }
    /// Whether it is known to be ASCII without CR, so that each byte is a character.
    @_transparent var _isPlain: Bool { _select(_isSmall, _high, _word) & 0x4000_0000_0000_0000 == 0 }
    @_transparent var _size: Int { _convert(_select(_isSmall, (_high &>> 56) & 15, _word & 0x3FFF_FFFF_FFFF_FFFF)) }

    /// The offset is not checked.
    @inline(__always) func _byte(at offset: Int) -> UInt8 {
        if _isSmall { return _convert(_select(offset < 8, _word, _high) &>> (_convert(offset &* 8) as UInt64)) }
        return _element(of: _storage, at: offset)
    }

    /// The first character of a span that is not empty.
    @inline(__always) func _character(in span: _Span) -> Character {
        _isPlain ? Character(_text: String(_plainByte: _byte(at: span.start))) : _firstCharacter(self, span)
    }
}

extension String: _TextLiteral, StringProtocol {
    typealias Element = Character
    typealias SubSequence = Substring
    typealias Indices = DefaultIndices<String>
    typealias StringLiteralType = String
    typealias StringInterpolation = DefaultStringInterpolation

    @_transparent init(_text: String) { self = _text }
    @_transparent init(stringLiteral value: String) { self = value }
    @_transparent init(stringInterpolation: DefaultStringInterpolation) { self = stringInterpolation._text }

    @_transparent var _base: String { self }
    @_transparent var _span: _Span { _Span(0, _size) }
    @_transparent var _text: String { self }

    static func == (lhs: String, rhs: String) -> Bool {
        if lhs._isSmallAndPlain && rhs._isSmallAndPlain { return lhs._word == rhs._word && lhs._high == rhs._high }
        return _stringEqual(lhs, rhs)
    }

    static func < (lhs: String, rhs: String) -> Bool {
        if lhs._isSmallAndPlain && rhs._isSmallAndPlain {
            // Unused bytes are zero and the count comes last, so it only breaks ties.
            let isDecided: Bool = lhs._word != rhs._word
            return _select(isDecided, lhs._word, lhs._high).byteSwapped
                < _select(isDecided, rhs._word, rhs._high).byteSwapped
        }
        return _stringCompare(lhs, lhs._span, rhs, rhs._span) < 0
    }

    func hash(into hasher: inout Hasher) {
        let key: (UInt64, UInt64) = _isSmallAndPlain ? (_word, _high) : _stringHashKey(self, _span, hasher._state)
        hasher._combine(word: key.0)
        hasher._combine(word: key.1)
    }
}

extension String: RangeReplaceableCollection {
    @_transparent init(_ other: String) { self = other }
    @_transparent init(_ character: Character) { self = character._text }
    init(_ scalar: Unicode.Scalar) { self = scalar._text }
    init(_ substring: Substring) { self = substring._text }
    init<T: LosslessStringConvertible>(_ value: T) { self = value.description }

    init<S: Sequence>(_ characters: S) where S.Element == Character {
        self = ""
        append(contentsOf: characters)
    }

    init<S: StringProtocol>(_ text: S) { self = text._text }

    init(repeating repeatedValue: String, count: Int) {
        _check(count >= 0, "Negative count not allowed")
        self = _stringRepeat(repeatedValue, count)
    }

    init(repeating repeatedValue: Character, count: Int) { self.init(repeating: repeatedValue._text, count: count) }

    @_transparent mutating func append(_ other: String) { _stringAppend(&self, other) }
    @_transparent mutating func append(_ character: Character) { _stringAppend(&self, character._text) }

    mutating func append<S: Sequence>(contentsOf newElements: S) where S.Element == Character {
        if _isSameType(S.self, String.self) {
            _stringAppend(&self, _same(newElements))
        } else if _isSameType(S.self, Substring.self) {
            let other: Substring = _same(newElements)
            _stringAppendSlice(&self, other._base, other._span)
        } else {
            for character in newElements { _stringAppend(&self, character._text) }
        }
    }

    mutating func replaceSubrange<C: Collection>(_ subrange: Range<String.Index>, with newElements: C)
    where C.Element == Character {
        var text: String = ""
        text.append(contentsOf: newElements)
        let span: _Span = _span.part(subrange)
        _stringReplace(&self, span, text)
    }

    mutating func reserveCapacity(_ n: Int) { _stringReserve(&self, n) }

    mutating func removeAll(keepingCapacity keepCapacity: Bool = false) {
        let span: _Span = _span
        if keepCapacity { _stringReplace(&self, span, "") } else { self = "" }
    }

    @_transparent mutating func write(_ other: String) { _stringAppend(&self, other) }

    @_transparent static func += (lhs: inout String, rhs: String) { _stringAppend(&lhs, rhs) }

    @_transparent static func + (lhs: String, rhs: String) -> String {
        var result: String = lhs
        _stringAppend(&result, rhs)
        return result
    }
}

extension String {
    /// The offset of a byte, which all the views of a string and of its substrings share.
    struct Index: Comparable, Hashable {
        var _offset: Int

        @_transparent init(_offset: Int) { self._offset = _offset }

        @_transparent static func == (lhs: String.Index, rhs: String.Index) -> Bool { lhs._offset == rhs._offset }
        @_transparent static func < (lhs: String.Index, rhs: String.Index) -> Bool { lhs._offset < rhs._offset }
        func hash(into hasher: inout Hasher) { hasher.combine(_offset) }
    }

    struct Iterator: IteratorProtocol {
        typealias Element = Character

        let _base: String
        var _rest: _Span

        @inline(__always) mutating func next() -> Character? {
            if _rest.start >= _rest.end { return nil }
            let character: Character = _base._character(in: _rest)
            _rest.start &+= _base._isPlain ? 1 : Swift.max(1, character._text._size)
            return character
        }
    }
}

extension String.Index: CustomReflectable {
    /// Swift prints an index as its offset with flags below. Ours has no flags, so these are the usual ones: those
    /// of a start index, and those of an index at a one-byte character.
    var customMirror: Mirror {
        Mirror(self, children: ["_rawBits": _offset == 0 ? 15 : _offset << 16 | 0x107], displayStyle: .struct)
    }
}

extension String.Index {
    init(encodedOffset offset: Int) { _offset = offset }

    init<S: StringProtocol>(utf16Offset offset: Int, in text: S) {
        let units: String.UTF16View = text.utf16
        let pastEnd = String.Index(_offset: text._span.end + 1)
        self =
            offset < 0 ? pastEnd : units.index(units.startIndex, offsetBy: offset, limitedBy: units.endIndex) ?? pastEnd
    }

    init?<S: StringProtocol>(_ sourcePosition: String.Index, within target: S) {
        var boundary: String.Index = target.startIndex
        while boundary < sourcePosition && boundary < target.endIndex { boundary = target.index(after: boundary) }
        if boundary != sourcePosition { return nil }
        self = boundary
    }

    var encodedOffset: Int { _offset }

    func utf16Offset<S: StringProtocol>(in text: S) -> Int { text.utf16.distance(from: text.startIndex, to: self) }

    func samePosition(in characters: String) -> String.Index? { String.Index(self, within: characters) }
    func samePosition(in utf8: String.UTF8View) -> String.Index? { self }
    func samePosition(in utf16: String.UTF16View) -> String.Index? { _scalarPosition(in: utf16._base) }
    func samePosition(in scalars: String.UnicodeScalarView) -> String.Index? { _scalarPosition(in: scalars._base) }

    func _scalarPosition(in text: String) -> String.Index? {
        if _offset < 0 || _offset > text._size { return nil }
        return _offset < text._size && UTF8.isContinuation(text._byte(at: _offset)) ? nil : self
    }
}
