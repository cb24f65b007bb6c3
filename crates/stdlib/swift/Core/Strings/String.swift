// `String`: its two forms, and what changes it. What reads it is on `StringProtocol`.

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

    /// The scalar that the byte at the offset, which is not checked, is part of.
    @inline(__always) func _scalar(at offset: Int) -> Unicode.Scalar {
        let byte: UInt8 = _byte(at: offset)
        return byte < 0x80 ? Unicode.Scalar(byte) : _scalarAt(self, offset)
    }

    /// The index must be before the end, which cuts the character short.
    @inline(__always) func _character(at i: String.Index, end: Int) -> Character {
        _isPlain ? Character(_text: String(_plainByte: _byte(at: i._offset))) : _characterAt(self, i, end)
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
    @_transparent var startIndex: String.Index { String.Index(_rawBits: _IndexDetails.start) }
    @_transparent var endIndex: String.Index { String.Index(_offset: _size, _IndexDetails.character) }
    @_transparent var isEmpty: Bool { _size == 0 }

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
    struct Iterator: IteratorProtocol {
        typealias Element = Character

        let _base: String
        var _rest: _Span

        @inline(__always) mutating func next() -> Character? {
            if _rest.start >= _rest.end { return nil }
            let character: Character = _base._character(at: String.Index(_offset: _rest.start, 0), end: _rest.end)
            _rest.start &+= _base._isPlain ? 1 : Swift.max(1, character._text._size)
            return character
        }
    }
}
