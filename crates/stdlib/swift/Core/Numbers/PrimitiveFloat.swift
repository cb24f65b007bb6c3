// Float and Double: every operation once, for both.

protocol _PrimitiveFloat: _PrimitiveNumber, BinaryFloatingPoint, LosslessStringConvertible,
    CustomDebugStringConvertible
where Exponent == Int, RawExponent == UInt, Stride == Self {
    /// The bit pattern, zero-extended.
    var _pattern: UInt64 { get }
    init(_pattern: UInt64)
}

@_primitive("f64") struct Double: _PrimitiveFloat {
    typealias IntegerLiteralType = Double
    typealias FloatLiteralType = Double
    typealias Magnitude = Double
    typealias Stride = Double
    typealias Exponent = Int
    typealias RawExponent = UInt
    typealias RawSignificand = UInt64

    @_builtin("convert_bits") init(bitPattern: UInt64)
    @_builtin("convert_bits") init(_pattern: UInt64)
    @_transparent var bitPattern: UInt64 { _bits(self) }
    @_transparent var _pattern: UInt64 { _bits(self) }

    @_transparent static var exponentBitCount: Int { 11 }
    @_transparent static var significandBitCount: Int { 52 }
    @_transparent static var pi: Double { 3.141592653589793 }
    @_transparent static var infinity: Double { Double(bitPattern: 0x7FF0_0000_0000_0000) }

    mutating func addProduct(_ lhs: Double, _ rhs: Double) { self = _fusedMultiplyAdd(lhs, rhs, self) }
}

@_primitive("f32") struct Float: _PrimitiveFloat {
    typealias IntegerLiteralType = Float
    typealias FloatLiteralType = Float
    typealias Magnitude = Float
    typealias Stride = Float
    typealias Exponent = Int
    typealias RawExponent = UInt
    typealias RawSignificand = UInt32

    @_builtin("convert_bits") init(bitPattern: UInt32)
    @_transparent init(_pattern: UInt64) { self = Float(bitPattern: _convert(_pattern)) }
    @_transparent var bitPattern: UInt32 { _bits(self) }
    @_transparent var _pattern: UInt64 { _convert(bitPattern) }

    @_transparent static var exponentBitCount: Int { 8 }
    @_transparent static var significandBitCount: Int { 23 }
    /// Rounded toward zero, so that it stays in the quadrant below.
    @_transparent static var pi: Float { 3.1415925 }
    @_transparent static var infinity: Float { Float(bitPattern: 0x7F80_0000) }

    mutating func addProduct(_ lhs: Float, _ rhs: Float) { self = _fusedMultiplyAddFloat(lhs, rhs, self) }
}

typealias Float32 = Float
typealias Float64 = Double

@_pure @_extern("fma") func _fusedMultiplyAdd(_ a: Double, _ b: Double, _ c: Double) -> Double
@_pure @_extern("fmaf") func _fusedMultiplyAddFloat(_ a: Float, _ b: Float, _ c: Float) -> Float
// These three are exact, so the double-precision ones serve Float too.
@_pure @_extern("fmod") func _longRemainder(_ a: Double, _ b: Double) -> Double
@_pure @_extern("remainder") func _nearestRemainder(_ a: Double, _ b: Double) -> Double
@_pure @_extern("scalbln") func _timesPowerOfTwo(_ a: Double, _ exponent: Int) -> Double

/// Divides the significands as integers where it can, since older versions of glibc take a step for each bit.
func _truncatingRemainder(_ a: Double, _ b: Double) -> Double {
    let gap: UInt64 = _convert(a.exponentBitPattern &- b.exponentBitPattern)
    if a.magnitude < b.magnitude { return a }
    if gap >= 64 || !a.isFinite || !b.isNormal { return _longRemainder(a, b) }
    let (dividend, divisor): (UInt64, UInt64) = (a._fraction | Double._leadingBit, b._fraction | Double._leadingBit)
    let scaled: UInt128 = UInt128(_low: dividend &<< gap, _high: (dividend &>> 1) &>> ~gap)
    let rest: Int = _convert(scaled._low &- _divideWide(scaled, UInt128(_low: divisor, _high: 0))._low &* divisor)
    let size: Double = Double(rest) * 0x1p-52 * Double(bitPattern: b.bitPattern & Double.infinity.bitPattern)
    return a < 0 ? -size : size
}

// MARK: Single instructions

extension _PrimitiveFloat {
    @_builtin("identity") init(floatLiteral value: Self)

    @_builtin("negate") static prefix func - (operand: Self) -> Self

    @_builtin("equal") static func == (lhs: Self, rhs: Self) -> Bool
    @_builtin("not_equal") static func != (lhs: Self, rhs: Self) -> Bool
    @_builtin("less") static func < (lhs: Self, rhs: Self) -> Bool
    @_builtin("less_or_equal") static func <= (lhs: Self, rhs: Self) -> Bool
    @_builtin("greater") static func > (lhs: Self, rhs: Self) -> Bool
    @_builtin("greater_or_equal") static func >= (lhs: Self, rhs: Self) -> Bool
    @_builtin("equal") func isEqual(to other: Self) -> Bool
    @_builtin("less") func isLess(than other: Self) -> Bool
    @_builtin("less_or_equal") func isLessThanOrEqualTo(_ other: Self) -> Bool

    @_builtin("add") func advanced(by amount: Self) -> Self
    @_builtin("square_root") func squareRoot() -> Self
    @_builtin("round_away") func rounded() -> Self
    @_builtin("round_even") func _roundedToEven() -> Self
    @_builtin("floor") func _floor() -> Self
    @_builtin("ceiling") func _ceiling() -> Self
    @_builtin("truncate") func _truncated() -> Self
    @_builtin("abs") func _absolute() -> Self
}

// MARK: Arithmetic

extension _PrimitiveFloat {
    @_transparent init() { self = 0 }

    @_transparent var magnitude: Self { _absolute() }
    @_transparent mutating func negate() { self = -self }
    @_transparent mutating func formSquareRoot() { self = squareRoot() }
    @_transparent func distance(to other: Self) -> Self { other - self }

    /// Rounds once only.
    static func _step(after current: Self, count: Int, from start: Self, by stride: Self) -> Self {
        start.addingProduct(Self(count), stride)
    }

    mutating func formRemainder(dividingBy other: Self) {
        self = _convert(_nearestRemainder(_convert(self), _convert(other)))
    }

    mutating func formTruncatingRemainder(dividingBy other: Self) {
        self = _convert(_truncatingRemainder(_convert(self), _convert(other)))
    }

    mutating func round(_ rule: FloatingPointRoundingRule) { self = rounded(rule) }

    func rounded(_ rule: FloatingPointRoundingRule) -> Self {
        switch rule {
        case .toNearestOrAwayFromZero: return rounded()
        case .toNearestOrEven: return _roundedToEven()
        case .up: return _ceiling()
        case .down: return _floor()
        case .towardZero: return _truncated()
        case .awayFromZero: return self < 0 ? _floor() : _ceiling()
        }
    }

    /// The two zeros are equal, so they hash alike.
    func hash(into hasher: inout Hasher) { hasher._combine(word: isZero ? 0 : _pattern) }
}

// MARK: Representation

extension _PrimitiveFloat {
    static var _leadingBit: UInt64 { 1 &<< UInt64(truncatingIfNeeded: significandBitCount) }
    static var _signBit: UInt64 { _leadingBit &<< UInt64(truncatingIfNeeded: exponentBitCount) }
    static var _bias: Int { 1 &<< (exponentBitCount &- 1) &- 1 }

    static var nan: Self { Self(_pattern: infinity._pattern | _leadingBit &>> 1) }
    static var signalingNaN: Self { Self(_pattern: infinity._pattern | _leadingBit &>> 2) }
    static var greatestFiniteMagnitude: Self { Self(_pattern: infinity._pattern &- 1) }
    static var leastNormalMagnitude: Self { Self(_pattern: _leadingBit) }
    static var leastNonzeroMagnitude: Self { Self(_pattern: 1) }

    init(sign: FloatingPointSign, exponentBitPattern: UInt, significandBitPattern: RawSignificand) {
        let exponent: UInt64 = (_convert(exponentBitPattern) &* Self._leadingBit) & Self.infinity._pattern
        let fraction: UInt64 = _convert(significandBitPattern) & (Self._leadingBit &- 1)
        self = Self(_pattern: (sign == .minus ? Self._signBit : 0) | exponent | fraction)
    }

    init(sign: FloatingPointSign, exponent: Int, significand: Self) {
        let scaled: Self = _convert(_timesPowerOfTwo(_convert(significand), exponent))
        self = sign == .minus ? -scaled : scaled
    }

    init(nan payload: RawSignificand, signaling: Bool) {
        _check(_convert(payload) < Self._leadingBit &>> 2, "NaN payload is not encodable.")
        self = Self(_pattern: (signaling ? Self.signalingNaN : Self.nan)._pattern | _convert(payload))
    }

    var _fraction: UInt64 { _pattern & (Self._leadingBit &- 1) }
    var sign: FloatingPointSign { _pattern & Self._signBit == 0 ? .plus : .minus }
    var exponentBitPattern: UInt { _convert(magnitude._pattern / Self._leadingBit) }
    var significandBitPattern: RawSignificand { _convert(_fraction) }

    @_transparent var isNaN: Bool { self != self }
    @_transparent var isZero: Bool { self == 0 }
    @_transparent var isFinite: Bool { magnitude < Self.infinity }
    @_transparent var isInfinite: Bool { magnitude == Self.infinity }
    var isNormal: Bool { isFinite && magnitude >= Self.leastNormalMagnitude }
    var isSubnormal: Bool { !isZero && magnitude < Self.leastNormalMagnitude }
    var isSignalingNaN: Bool { isNaN && _pattern & Self._leadingBit &>> 1 == 0 }
    var isCanonical: Bool { true }

    var exponent: Int {
        if !isFinite { return Int.max }
        if isZero { return Int.min }
        if isNormal { return Int(exponentBitPattern) - Self._bias }
        return 1 - Self._bias - (_fraction.leadingZeroBitCount - Self._leadingBit.leadingZeroBitCount)
    }

    var significand: Self {
        isFinite && !isZero ? Self(sign: .plus, exponent: -exponent, significand: magnitude) : magnitude
    }

    var binade: Self {
        if !isFinite { return Self.nan }
        return isZero ? self : Self(sign: sign, exponent: exponent, significand: 1)
    }

    var significandWidth: Int {
        if !isFinite || isZero { return -1 }
        let fraction: UInt64 = significand._fraction
        return fraction == 0 ? 0 : Self.significandBitCount - fraction.trailingZeroBitCount
    }

    var ulp: Self {
        if !isFinite { return Self.nan }
        if !isNormal { return Self.leastNonzeroMagnitude }
        return Self(sign: .plus, exponent: exponent - Self.significandBitCount, significand: 1)
    }

    var nextUp: Self {
        if isNaN || self == Self.infinity { return self }
        if isZero { return Self.leastNonzeroMagnitude }
        return Self(_pattern: self > 0 ? _pattern &+ 1 : _pattern &- 1)
    }
}
