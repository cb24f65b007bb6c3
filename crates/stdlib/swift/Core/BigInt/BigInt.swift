// `BigInt`: an integer of any size. It is not part of Swift, and a program's own `BigInt` shadows it.

@_extern("tcc_bigint_add") @_pure func _bigAdd(_ left: BigInt, _ right: BigInt) -> BigInt
@_extern("tcc_bigint_subtract") @_pure func _bigSubtract(_ left: BigInt, _ right: BigInt) -> BigInt
@_extern("tcc_bigint_multiply") @_pure func _bigMultiply(_ left: BigInt, _ right: BigInt) -> BigInt
@_extern("tcc_bigint_divide") func _bigDivide(_ left: BigInt, _ right: BigInt) -> BigInt
@_extern("tcc_bigint_remainder") func _bigRemainder(_ left: BigInt, _ right: BigInt) -> BigInt
@_extern("tcc_bigint_and") @_pure func _bigAnd(_ left: BigInt, _ right: BigInt) -> BigInt
@_extern("tcc_bigint_or") @_pure func _bigOr(_ left: BigInt, _ right: BigInt) -> BigInt
@_extern("tcc_bigint_xor") @_pure func _bigXor(_ left: BigInt, _ right: BigInt) -> BigInt
@_extern("tcc_bigint_gcd") @_pure func _bigGCD(_ left: BigInt, _ right: BigInt) -> BigInt
@_extern("tcc_bigint_compare") @_pure func _bigCompare(_ left: BigInt, _ right: BigInt) -> Int
@_extern("tcc_bigint_shift") func _bigShift(_ value: BigInt, _ amount: Int) -> BigInt
@_extern("tcc_bigint_power") func _bigPower(_ base: BigInt, _ exponent: Int) -> BigInt
@_extern("tcc_bigint_square_root") @_pure func _bigSquareRoot(_ value: BigInt) -> BigInt
@_extern("tcc_bigint_bit_width") @_pure func _bigBitWidth(_ value: BigInt) -> Int
@_extern("tcc_bigint_trailing_zeros") @_pure func _bigTrailingZeros(_ value: BigInt) -> Int
@_extern("tcc_bigint_words") @_pure func _bigWords(_ value: BigInt) -> [UInt]
@_extern("tcc_bigint_from_words") @_pure func _bigFromWords(_ words: [UInt], _ isSigned: Bool) -> BigInt
@_extern("tcc_bigint_from_double") func _bigFromDouble(_ value: Double) -> BigInt
@_extern("tcc_bigint_text") func _bigText(_ value: BigInt, _ radix: Int) -> String
@_extern("tcc_bigint_parse") func _bigParse(_ result: inout BigInt, _ text: String, _ radix: Int) -> Bool

struct BigInt: SignedInteger, LosslessStringConvertible, _Childless {
    typealias IntegerLiteralType = String
    typealias Magnitude = BigInt
    typealias Stride = Int
    typealias Words = [UInt]

    /// The value if it fits, and then `_magnitude` is an uncounted word; otherwise the sign.
    var _small: Int
    var _magnitude: _Buffer<UInt64>

    @_transparent init(_small: Int) {
        self._small = _small
        _magnitude = _bits(-1 as Int)
    }

    init(integerLiteral digits: String) {
        self.init(_small: 0)
        _ = _bigParse(&self, digits, 10)
    }

    init?(_ description: String) { self.init(description, radix: 10) }

    init?<S: StringProtocol>(_ text: S, radix: Int = 10) {
        _checkRadix(radix)
        self.init(_small: 0)
        if !_bigParse(&self, text._text, radix) { return nil }
    }

    init<T: BinaryInteger>(_ source: T) {
        if _isSameType(T.self, BigInt.self) {
            self = _same(source)
        } else if _isPrimitiveInteger(T.self) && _isSigned(T.self) {
            self = BigInt(_small: _convert(source))
        } else {
            self = _bigFromWords(Array(source.words), T.isSigned)
        }
    }

    init?<T: BinaryInteger>(exactly source: T) { self.init(source) }
    init<T: BinaryInteger>(clamping source: T) { self.init(source) }
    init<T: BinaryInteger>(truncatingIfNeeded source: T) { self.init(source) }

    init<T: BinaryFloatingPoint>(_ source: T) {
        _check(source.isFinite, "Double value cannot be converted to BigInt because it is either infinite or NaN")
        self = _bigFromDouble(Double(source).rounded(.towardZero))
    }

    init?<T: BinaryFloatingPoint>(exactly source: T) {
        if !source.isFinite || source.rounded(.towardZero) != source { return nil }
        self.init(source)
    }

    static var zero: BigInt { BigInt(_small: 0) }
    var isZero: Bool { _small == 0 }
    var magnitude: BigInt { _small < 0 ? -self : self }
    func signum() -> BigInt { BigInt(_small: _small.signum()) }
    var words: [UInt] { _bigWords(self) }
    var bitWidth: Int { _bigBitWidth(self) }
    var trailingZeroBitCount: Int { _bigTrailingZeros(self) }
    var description: String { _bigText(self, 10) }

    func hash(into hasher: inout Hasher) {
        hasher.combine(_small)
        if (_bits(_magnitude) as Int) < 0 { return }
        for position in 0..<_count(of: _magnitude) { hasher._combine(word: _element(of: _magnitude, at: position)) }
    }

    func distance(to other: BigInt) -> Int { Int(other - self) }
    func advanced(by n: Int) -> BigInt { self + BigInt(_small: n) }

    func power(_ exponent: Int) -> BigInt {
        _check(exponent >= 0, "The exponent of a BigInt must not be negative")
        return _bigPower(self, exponent)
    }

    /// Rounded down.
    func squareRoot() -> BigInt {
        _check(_small >= 0, "A negative BigInt has no square root")
        return _bigSquareRoot(self)
    }

    func greatestCommonDivisor(with other: BigInt) -> BigInt { _bigGCD(self, other) }

    static func == (lhs: BigInt, rhs: BigInt) -> Bool { _bigCompare(lhs, rhs) == 0 }
    static func < (lhs: BigInt, rhs: BigInt) -> Bool { _bigCompare(lhs, rhs) < 0 }

    static func + (lhs: BigInt, rhs: BigInt) -> BigInt { _bigAdd(lhs, rhs) }
    static func - (lhs: BigInt, rhs: BigInt) -> BigInt { _bigSubtract(lhs, rhs) }
    static func * (lhs: BigInt, rhs: BigInt) -> BigInt { _bigMultiply(lhs, rhs) }
    static func & (lhs: BigInt, rhs: BigInt) -> BigInt { _bigAnd(lhs, rhs) }
    static func | (lhs: BigInt, rhs: BigInt) -> BigInt { _bigOr(lhs, rhs) }
    static func ^ (lhs: BigInt, rhs: BigInt) -> BigInt { _bigXor(lhs, rhs) }
    static prefix func - (operand: BigInt) -> BigInt { _bigSubtract(BigInt(_small: 0), operand) }
    static prefix func ~ (operand: BigInt) -> BigInt { _bigSubtract(BigInt(_small: -1), operand) }

    static func / (lhs: BigInt, rhs: BigInt) -> BigInt {
        _check(!rhs.isZero, "Division by zero")
        return _bigDivide(lhs, rhs)
    }

    static func % (lhs: BigInt, rhs: BigInt) -> BigInt {
        _check(!rhs.isZero, "Division by zero in remainder operation")
        return _bigRemainder(lhs, rhs)
    }

    static func *= (lhs: inout BigInt, rhs: BigInt) { lhs = lhs * rhs }
    static func /= (lhs: inout BigInt, rhs: BigInt) { lhs = lhs / rhs }
    static func %= (lhs: inout BigInt, rhs: BigInt) { lhs = lhs % rhs }
    static func &= (lhs: inout BigInt, rhs: BigInt) { lhs = lhs & rhs }
    static func |= (lhs: inout BigInt, rhs: BigInt) { lhs = lhs | rhs }
    static func ^= (lhs: inout BigInt, rhs: BigInt) { lhs = lhs ^ rhs }
    static func <<= <Other: BinaryInteger>(lhs: inout BigInt, rhs: Other) { lhs = _bigShift(lhs, Int(rhs)) }
    static func >>= <Other: BinaryInteger>(lhs: inout BigInt, rhs: Other) { lhs = _bigShift(lhs, 0 - Int(rhs)) }
}
