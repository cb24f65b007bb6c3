// Unicode scalars and their properties.

enum Unicode {
    struct Scalar: _TextLiteral, ExpressibleByUnicodeScalarLiteral, Comparable, Hashable {
        typealias UnicodeScalarLiteralType = Unicode.Scalar

        let value: UInt32

        @_transparent init(_value: UInt32) { value = _value }
        @_transparent init(unicodeScalarLiteral value: Unicode.Scalar) { self = value }
        init(_text: String) { self = _scalarAt(_text, 0) }
        @_transparent init(_ v: UInt8) { value = _convert(v) }
        @_transparent init(_ v: Unicode.Scalar) { self = v }

        init?(_ v: UInt32) {
            if v > 0x10FFFF || v &- 0xD800 < 0x800 { return nil }
            value = v
        }

        init?(_ v: UInt16) { self.init(UInt32(v)) }

        init?(_ v: Int) {
            if v < 0 || v > 0x10FFFF { return nil }
            self.init(_convert(v) as UInt32)
        }

        init?(_ description: String) {
            if _scalarCount(description, description._span) != 1 { return nil }
            self = _scalarAt(description, 0)
        }

        @_transparent static func == (lhs: Unicode.Scalar, rhs: Unicode.Scalar) -> Bool { lhs.value == rhs.value }
        @_transparent static func < (lhs: Unicode.Scalar, rhs: Unicode.Scalar) -> Bool { lhs.value < rhs.value }
        func hash(into hasher: inout Hasher) { hasher.combine(value) }

        var _text: String {
            value < 0x80 && value != 13 ? String(_plainByte: _convert(value)) : _stringFromScalar(self)
        }
        @_transparent var isASCII: Bool { value < 0x80 }
        @_transparent var properties: Unicode.Scalar.Properties { Unicode.Scalar.Properties(_scalar: self) }

        func escaped(asASCII forceASCII: Bool) -> String { _scalarEscaped(self, forceASCII) }

        /// The fullwidth forms count too.
        var _hexDigitValue: Int? {
            let code: Int = _convert(value &- 0xFF01 < 0x5E ? value &- 0xFEE0 : value)
            if code >= 48 && code <= 57 { return code - 48 }
            return code | 32 >= 97 && code | 32 <= 102 ? (code | 32) - 87 : nil
        }
    }

    /// In the order of the Unicode standard, which the runtime numbers them by.
    enum GeneralCategory: Int {
        case uppercaseLetter, lowercaseLetter, titlecaseLetter, modifierLetter, otherLetter
        case nonspacingMark, spacingMark, enclosingMark
        case decimalNumber, letterNumber, otherNumber
        case connectorPunctuation, dashPunctuation, openPunctuation, closePunctuation
        case initialPunctuation, finalPunctuation, otherPunctuation
        case mathSymbol, currencySymbol, modifierSymbol, otherSymbol
        case spaceSeparator, lineSeparator, paragraphSeparator
        case control, format, surrogate, privateUse, unassigned
    }
}

typealias UnicodeScalar = Unicode.Scalar

extension Unicode.Scalar: CustomStringConvertible, LosslessStringConvertible, CustomDebugStringConvertible,
    TextOutputStreamable
{
    var description: String { _text }
    var debugDescription: String { "\"" + escaped(asASCII: true) + "\"" }
    func write<Target: TextOutputStream>(to target: inout Target) { target.write(_text) }
}

extension Unicode.Scalar {
    struct Properties {
        let _scalar: Unicode.Scalar

        var isAlphabetic: Bool { _scalar.isASCII ? (_scalar.value | 32) &- 97 < 26 : _scalarIsAlphabetic(_scalar) }
        var isUppercase: Bool { _scalar.isASCII ? _scalar.value &- 65 < 26 : _scalarIsUppercase(_scalar) }
        var isLowercase: Bool { _scalar.isASCII ? _scalar.value &- 97 < 26 : _scalarIsLowercase(_scalar) }
        var _isNumeric: Bool { _scalar.isASCII ? _scalar.value &- 48 < 10 : _scalarIsNumeric(_scalar) }

        var isWhitespace: Bool {
            _scalar.isASCII ? _scalar.value == 32 || _scalar.value &- 9 < 5 : _scalarIsWhitespace(_scalar)
        }

        var isCased: Bool {
            isUppercase || isLowercase || !_scalar.isASCII && _isIn(.titlecaseLetter, .titlecaseLetter)
        }
        var isHexDigit: Bool { _scalar._hexDigitValue != nil }
        var isASCIIHexDigit: Bool { _scalar.isASCII && isHexDigit }
        var isMath: Bool { _scalarIsMath(_scalar) }
        var isEmoji: Bool { _scalarIsEmoji(_scalar) }
        var isEmojiPresentation: Bool { _scalarIsEmojiPresentation(_scalar) }
        var isEmojiModifier: Bool { _scalar.value &- 0x1F3FB < 5 }
        var isEmojiModifierBase: Bool { _scalarIsEmojiModifierBase(_scalar) }
        var isJoinControl: Bool { _scalar.value &- 0x200C < 2 }

        var lowercaseMapping: String { _scalar._text.lowercased() }
        var uppercaseMapping: String { _scalar._text.uppercased() }
        var titlecaseMapping: String { _stringCapitalized(_scalar._text) }
        var changesWhenLowercased: Bool { lowercaseMapping != _scalar._text }
        var changesWhenUppercased: Bool { uppercaseMapping != _scalar._text }

        var generalCategory: Unicode.GeneralCategory { Unicode.GeneralCategory(rawValue: _scalarCategory(_scalar))! }

        var numericValue: Double? {
            let value: Double = _scalarNumericValue(_scalar)
            return value.isNaN ? nil : value
        }

        func _isIn(_ first: Unicode.GeneralCategory, _ last: Unicode.GeneralCategory) -> Bool {
            let category: Int = _scalarCategory(_scalar)
            return _caseIndex(first) <= category && category <= _caseIndex(last)
        }
    }
}

extension UInt8 {
    @_transparent init(ascii v: Unicode.Scalar) {
        _check(v.isASCII, "Code point value does not fit into ASCII")
        self = _convert(v.value)
    }
}

extension UInt32 {
    @_transparent init(_ v: Unicode.Scalar) { self = v.value }
}

extension UInt64 {
    @_transparent init(_ v: Unicode.Scalar) { self = _convert(v.value) }
}
