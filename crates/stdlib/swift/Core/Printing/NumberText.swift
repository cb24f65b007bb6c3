// Numbers and truth values, to and from text.

struct _ParsedNumber {
    let bits: UInt64
    let isValid: Bool
}

@_extern("tcc_append_signed") func _appendSigned(_ text: inout String, _ value: Int64)
@_extern("tcc_append_unsigned") func _appendUnsigned(_ text: inout String, _ value: UInt64)
@_extern("tcc_append_double") func _appendDouble(_ text: inout String, _ value: Double)
@_extern("tcc_append_float") func _appendFloat(_ text: inout String, _ value: Float)
@_extern("tcc_integer_text") @_pure
func _integerText(_ magnitude: UInt64, _ isNegative: Bool, _ radix: Int, _ uppercase: Bool) -> String
/// The size is in bytes.
@_extern("tcc_parse_integer") @_pure
func _parseInteger(_ text: String, _ span: _Span, _ radix: Int, _ size: Int, _ isSigned: Bool) -> _ParsedNumber
@_extern("tcc_parse_float") @_pure func _parseFloat(_ text: String, _ span: _Span, _ isSingle: Bool) -> _ParsedNumber

/// For a primitive number.
@_transparent func _appendNumber<T>(_ value: T, _ text: inout String) {
    if _isSameType(T.self, Double.self) {
        _appendDouble(&text, _same(value))
    } else if _isSameType(T.self, Float.self) {
        _appendFloat(&text, _same(value))
    } else if _isSigned(T.self) {
        _appendSigned(&text, _convert(value))
    } else {
        _appendUnsigned(&text, _convert(value))
    }
}

func _numberText<T>(_ value: T) -> String {
    var text: String = ""
    _appendNumber(value, &text)
    return text
}

@_transparent func _checkRadix(_ radix: Int) { _check(radix >= 2 && radix <= 36, "Radix must be between 2 and 36") }

// MARK: Integers

extension BinaryInteger {
    var description: String { _isPrimitiveInteger(Self.self) ? _numberText(self) : BigInt(self).description }
}

extension String {
    @_disfavoredOverload init<T: BinaryInteger>(_ value: T) { self.init(value, radix: 10) }

    init<T: BinaryInteger>(_ value: T, radix: Int, uppercase: Bool = false) {
        _checkRadix(radix)
        if _isPrimitiveInteger(T.self) {
            let bits: UInt64 = _convert(value)
            let isNegative: Bool = _isSigned(T.self) && (_convert(value) as Int64) < 0
            self = _integerText(isNegative ? 0 &- bits : bits, isNegative, radix, uppercase)
        } else {
            let text: String = _bigText(BigInt(value), radix)
            self = uppercase ? text.uppercased() : text
        }
    }
}

extension FixedWidthInteger {
    @_transparent init?(_ description: String) { self.init(_base: description, description._span, 10) }

    @_transparent init?<S: StringProtocol>(_ text: S, radix: Int = 10) {
        _checkRadix(radix)
        self.init(_base: text._base, text._span, radix)
    }

    @inline(__always) init?(_base text: String, _ span: _Span, _ radix: Int) {
        if _isPrimitiveInteger(Self.self) {
            let parsed: _ParsedNumber = _parseInteger(text, span, radix, _size(of: Self.self), _isSigned(Self.self))
            if !parsed.isValid { return nil }
            self = _convert(parsed.bits)
        } else {
            guard let value: Self = _parseWideInteger(_stringSlice(text, span), radix) else { return nil }
            self = value
        }
    }
}

func _parseWideInteger<T: BinaryInteger>(_ text: String, _ radix: Int) -> T? {
    guard let value = BigInt(text, radix: radix) else { return nil }
    return T(exactly: value)
}

// MARK: Floating point

/// For a primitive floating-point number.
func _floatDescription<T>(_ value: T) -> String { (_convert(value) as Double).isNaN ? "nan" : _numberText(value) }

extension Double: TextOutputStreamable {}
extension Float: TextOutputStreamable {}

extension _PrimitiveFloat {
    init?(_ description: String) { self.init(_base: description, description._span) }
    init?<S: StringProtocol>(_ text: S) { self.init(_base: text._base, text._span) }

    init?(_base text: String, _ span: _Span) {
        let parsed: _ParsedNumber = _parseFloat(text, span, _isSameType(Self.self, Float.self))
        if !parsed.isValid { return nil }
        self = _isSameType(Self.self, Float.self) ? _bits(_convert(parsed.bits) as UInt32) : _bits(parsed.bits)
    }

    var description: String { _floatDescription(self) }
    var debugDescription: String { _numberText(self) }
    func write<Target: TextOutputStream>(to target: inout Target) { target.write(_numberText(self)) }
}
