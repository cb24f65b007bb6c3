/// One extended grapheme cluster.
struct Character: _TextLiteral, ExpressibleByExtendedGraphemeClusterLiteral, Comparable, Hashable {
    typealias ExtendedGraphemeClusterLiteralType = Character
    typealias UnicodeScalarView = String.UnicodeScalarView
    typealias UTF8View = String.UTF8View
    typealias UTF16View = String.UTF16View

    var _text: String

    @_transparent init(_text: String) { self._text = _text }
    @_transparent init(extendedGraphemeClusterLiteral value: Character) { self = value }
    init(_ content: Unicode.Scalar) { _text = content._text }

    init(_ text: String) {
        _check(!text.isEmpty, "Can't form a Character from an empty String")
        _check(
            text.count == 1, "Can't form a Character from a String containing more than one extended grapheme cluster")
        _text = text._size == 1 ? Unicode.Scalar(text._byte(at: 0))._text : text
    }

    /// A plain character has one form, so its first word says all.
    @inline(__always) static func == (lhs: Character, rhs: Character) -> Bool {
        lhs._isPlain && rhs._isPlain ? lhs._text._word == rhs._text._word : _stringEqual(lhs._text, rhs._text)
    }

    @inline(__always) static func < (lhs: Character, rhs: Character) -> Bool {
        lhs._isPlain && rhs._isPlain ? lhs._text._word < rhs._text._word : _characterIsLess(lhs, rhs)
    }

    func hash(into hasher: inout Hasher) {
        hasher._combine(word: _isPlain ? _text._word : _stringHashKey(_text, _text._span, hasher._state).0)
    }

    @_transparent var _isPlain: Bool { _text._high == 0x8100_0000_0000_0000 }

    var unicodeScalars: String.UnicodeScalarView { _text.unicodeScalars }
    var utf8: String.UTF8View { _text.utf8 }
    var utf16: String.UTF16View { _text.utf16 }
}

@_cold func _characterIsLess(_ lhs: Character, _ rhs: Character) -> Bool { lhs._text._compare(rhs._text) < 0 }

extension Character: CustomStringConvertible, LosslessStringConvertible, CustomDebugStringConvertible,
    TextOutputStreamable
{
    var description: String { _text }
    var debugDescription: String { _stringQuoted(_text) }
    func write<Target: TextOutputStream>(to target: inout Target) { target.write(_text) }
}

// MARK: Properties

extension Character {
    @inline(__always) var _firstScalar: Unicode.Scalar {
        _isPlain ? Unicode.Scalar(_value: _convert(_text._word)) : _scalarAt(_text, 0)
    }

    var _isOneScalar: Bool { _isPlain || UTF8.width(_firstScalar) == _text._size }

    @inline(__always) var asciiValue: UInt8? { _isPlain ? (_convert(_text._word) as UInt8) : _unusualASCIIValue }

    /// CR LF counts as LF.
    var _unusualASCIIValue: UInt8? {
        let last: UInt8 = _text._byte(at: _text._size - 1)
        return last < 0x80 && (_text._size == 1 || last == 10) ? last : nil
    }

    var isASCII: Bool { asciiValue != nil }
    var isLetter: Bool { _firstScalar.properties.isAlphabetic }
    var isNumber: Bool { _firstScalar.properties._isNumeric }
    var isWholeNumber: Bool { wholeNumberValue != nil }
    var isHexDigit: Bool { hexDigitValue != nil }
    var isWhitespace: Bool { _firstScalar.properties.isWhitespace }
    var isPunctuation: Bool { _firstScalar.properties._isIn(.connectorPunctuation, .otherPunctuation) }
    var isSymbol: Bool { _firstScalar.properties._isIn(.mathSymbol, .otherSymbol) }
    var isMathSymbol: Bool { _firstScalar.properties.isMath }
    var isCurrencySymbol: Bool { _firstScalar.properties._isIn(.currencySymbol, .currencySymbol) }

    var isNewline: Bool {
        let value: UInt32 = _firstScalar.value
        return value &- 10 < 4 || value == 0x85 || value &- 0x2028 < 2
    }

    var isUppercase: Bool { _isPlain ? _firstScalar.properties.isUppercase : _hasCase(upper: true) }
    var isLowercase: Bool { _isPlain ? _firstScalar.properties.isLowercase : _hasCase(upper: false) }
    var isCased: Bool {
        _firstScalar.properties.isCased || !_isPlain && (uppercased() != _text || lowercased() != _text)
    }

    /// A letter that has no other case counts as both.
    func _hasCase(upper: Bool) -> Bool { isCased && (upper ? uppercased() : lowercased()) == _text }

    func uppercased() -> String { _text.uppercased() }
    func lowercased() -> String { _text.lowercased() }

    @inline(__always) var wholeNumberValue: Int? {
        if !_isPlain { return _unusualWholeNumberValue }
        let digit: UInt64 = _text._word &- 48
        return digit < 10 ? (_convert(digit) as Int) : nil
    }

    var _unusualWholeNumberValue: Int? { _isOneScalar ? Int(exactly: _scalarNumericValue(_firstScalar)) : nil }

    var hexDigitValue: Int? { _isOneScalar ? _firstScalar._hexDigitValue : nil }
}
