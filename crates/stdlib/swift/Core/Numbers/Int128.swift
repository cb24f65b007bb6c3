// Integers of 128 bits, as pairs of words. All that is not here comes from the protocols.

protocol _DoubleWord: FixedWidthInteger where Magnitude == UInt128 {
    var _low: UInt64 { get }
    var _high: UInt64 { get }
    init(_low: UInt64, _high: UInt64)
}

struct Int128: _DoubleWord, SignedInteger {
    typealias IntegerLiteralType = (UInt64, UInt64)
    typealias Magnitude = UInt128
    typealias Stride = Int
    typealias Words = [UInt]

    let _low: UInt64
    let _high: UInt64
}

struct UInt128: _DoubleWord, UnsignedInteger {
    typealias IntegerLiteralType = (UInt64, UInt64)
    typealias Magnitude = UInt128
    typealias Stride = Int
    typealias Words = [UInt]

    let _low: UInt64
    let _high: UInt64
}

extension Int128 {
    init(bitPattern: UInt128) { self = bitPattern._reinterpreted() }
    static var min: Int128 { Int128(_low: 0, _high: 0x8000_0000_0000_0000) }
    static var max: Int128 { ~Int128.min }
    var magnitude: UInt128 { _negated(if: _isBelowZero)._reinterpreted() }
}

extension UInt128 {
    init(bitPattern: Int128) { self = bitPattern._reinterpreted() }
    static var min: UInt128 { UInt128(_low: 0, _high: 0) }
    static var max: UInt128 { ~UInt128.min }
}

/// The divisor must not be zero.
@_pure @_extern("tcc_divide_wide") func _divideWide(_ dividend: UInt128, _ divisor: UInt128) -> UInt128

// MARK: Making

extension _DoubleWord {
    @_transparent init(integerLiteral words: (UInt64, UInt64)) { self.init(_low: words.0, _high: words.1) }
    init(_truncatingBits bits: UInt) { self.init(_low: _convert(bits), _high: 0) }

    init<T: BinaryInteger>(truncatingIfNeeded source: T) {
        if _isPrimitiveInteger(T.self) {
            self.init(_low: _convert(source), _high: source < 0 ? UInt64.max : 0)
        } else if _isSameType(T.self, Int128.self) {
            self = (_same(source) as Int128)._reinterpreted()
        } else if _isSameType(T.self, UInt128.self) {
            self = (_same(source) as UInt128)._reinterpreted()
        } else {
            self.init(_low: _convert(source._lowWord), _high: _convert((source >> 64)._lowWord))
        }
    }

    func _reinterpreted<Other: _DoubleWord>() -> Other { Other(_low: _low, _high: _high) }
}

// MARK: Bits

extension _DoubleWord {
    @_transparent static var bitWidth: Int { 128 }
    var words: [UInt] { [_lowWord, _convert(_high)] }
    var _lowWord: UInt { _convert(_low) }
    var _isBelowZero: Bool { Self.isSigned && _high &>> 63 != 0 }
    var nonzeroBitCount: Int { _low.nonzeroBitCount &+ _high.nonzeroBitCount }
    var leadingZeroBitCount: Int { _high == 0 ? 64 &+ _low.leadingZeroBitCount : _high.leadingZeroBitCount }
    var trailingZeroBitCount: Int { _low == 0 ? 64 &+ _high.trailingZeroBitCount : _low.trailingZeroBitCount }
    var byteSwapped: Self { Self(_low: _high.byteSwapped, _high: _low.byteSwapped) }

    func hash(into hasher: inout Hasher) {
        hasher._combine(word: _low)
        hasher._combine(word: _high)
    }

    static func == (lhs: Self, rhs: Self) -> Bool { lhs._low == rhs._low && lhs._high == rhs._high }

    static func < (lhs: Self, rhs: Self) -> Bool {
        if lhs._isBelowZero != rhs._isBelowZero { return lhs._isBelowZero }
        return lhs._high == rhs._high ? lhs._low < rhs._low : lhs._high < rhs._high
    }

    static prefix func ~ (value: Self) -> Self { Self(_low: ~value._low, _high: ~value._high) }
    static func &= (lhs: inout Self, rhs: Self) { lhs = Self(_low: lhs._low & rhs._low, _high: lhs._high & rhs._high) }
    static func |= (lhs: inout Self, rhs: Self) { lhs = Self(_low: lhs._low | rhs._low, _high: lhs._high | rhs._high) }
    static func ^= (lhs: inout Self, rhs: Self) { lhs = Self(_low: lhs._low ^ rhs._low, _high: lhs._high ^ rhs._high) }

    static func &<<= (lhs: inout Self, rhs: Self) {
        let amount: Int = _convert(rhs._low & 127)
        lhs = Self(_low: lhs._low << amount, _high: lhs._high << amount | lhs._low << (amount &- 64))
    }

    static func &>>= (lhs: inout Self, rhs: Self) {
        let amount: Int = _convert(rhs._low & 127)
        let bits: Self = lhs._isBelowZero ? ~lhs : lhs
        let shifted: Self = Self(_low: bits._low >> amount | bits._high >> (amount &- 64), _high: bits._high >> amount)
        lhs = lhs._isBelowZero ? ~shifted : shifted
    }
}

// MARK: Arithmetic

extension _DoubleWord {
    func _negated(if condition: Bool) -> Self { condition ? Self(_low: 0, _high: 0) &- self : self }

    func addingReportingOverflow(_ rhs: Self) -> (partialValue: Self, overflow: Bool) {
        let sum: Self = Self(
            _low: _low &+ rhs._low, _high: _high &+ rhs._high &+ _convert(_low._addOverflows(rhs._low)))
        return (partialValue: sum, overflow: (sum < self) != rhs._isBelowZero)
    }

    func subtractingReportingOverflow(_ rhs: Self) -> (partialValue: Self, overflow: Bool) {
        let difference: Self = Self(_low: _low &- rhs._low, _high: _high &- rhs._high &- _convert(_low < rhs._low))
        return (partialValue: difference, overflow: (self < difference) != rhs._isBelowZero)
    }

    static func &* (lhs: Self, rhs: Self) -> Self {
        let cross: UInt64 = lhs._high &* rhs._low &+ lhs._low &* rhs._high
        return Self(_low: lhs._low &* rhs._low, _high: lhs._low._multipliedHigh(rhs._low) &+ cross)
    }

    func multipliedReportingOverflow(by rhs: Self) -> (partialValue: Self, overflow: Bool) {
        if _high | rhs._high == 0 {
            let product: Self = Self(_low: _low &* rhs._low, _high: _low._multipliedHigh(rhs._low))
            return (partialValue: product, overflow: product._isBelowZero)
        }
        let (a, b): (UInt128, UInt128) = (magnitude, rhs.magnitude)
        let (large, small): (UInt128, UInt128) = a._high == 0 ? (b, a) : (a, b)
        let cross: UInt64 = large._high &* small._low
        let carry: UInt64 = large._low._multipliedHigh(small._low)
        let size: UInt128 = a &* b
        let isNegative: Bool = _isBelowZero != rhs._isBelowZero
        let overflow: Bool =
            small._high != 0 || large._high._multiplyOverflows(small._low) || carry._addOverflows(cross)
            || Self.isSigned && (isNegative ? Self.min : Self.max).magnitude < size
        return (partialValue: size._negated(if: isNegative)._reinterpreted(), overflow: overflow)
    }

    func dividedReportingOverflow(by rhs: Self) -> (partialValue: Self, overflow: Bool) {
        if rhs._low | rhs._high == 0 { return (partialValue: self, overflow: true) }
        let size: Self = _divideWide(magnitude, rhs.magnitude)._reinterpreted()
        let isNegative: Bool = _isBelowZero != rhs._isBelowZero
        return (partialValue: size._negated(if: isNegative), overflow: size._isBelowZero && !isNegative)
    }

    func remainderReportingOverflow(dividingBy rhs: Self) -> (partialValue: Self, overflow: Bool) {
        let quotient: (partialValue: Self, overflow: Bool) = dividedReportingOverflow(by: rhs)
        return (partialValue: self &- quotient.partialValue &* rhs, overflow: quotient.overflow)
    }

    /// Long division, a bit at a time.
    func dividingFullWidth(_ dividend: (high: Self, low: UInt128)) -> (quotient: Self, remainder: Self) {
        let isDividendNegative: Bool = dividend.high._isBelowZero
        var bits: UInt128 = dividend.low._negated(if: isDividendNegative)
        var rest: UInt128 =
            isDividendNegative && bits != 0 ? (~dividend.high)._reinterpreted() : dividend.high.magnitude
        _check(rest < magnitude, "Quotient is not representable")
        for _ in 0..<128 {
            let carries: Bool = rest._high &>> 63 != 0
            rest = (rest &+ rest) | UInt128(_low: bits._high &>> 63, _high: 0)
            bits = bits &+ bits
            if carries || rest >= magnitude {
                rest &-= magnitude
                bits |= 1
            }
        }
        let isNegative: Bool = isDividendNegative != _isBelowZero
        _check(bits <= (isNegative ? Self.min : Self.max).magnitude, "Quotient is not representable")
        return (
            quotient: bits._negated(if: isNegative)._reinterpreted(),
            remainder: rest._negated(if: isDividendNegative)._reinterpreted()
        )
    }

    @_transparent static func _checked(_ result: (partialValue: Self, overflow: Bool)) -> Self {
        _check(!result.overflow, "Arithmetic overflow")
        return result.partialValue
    }

    static func + (lhs: Self, rhs: Self) -> Self { _checked(lhs.addingReportingOverflow(rhs)) }
    static func - (lhs: Self, rhs: Self) -> Self { _checked(lhs.subtractingReportingOverflow(rhs)) }
    static func * (lhs: Self, rhs: Self) -> Self { _checked(lhs.multipliedReportingOverflow(by: rhs)) }

    static func / (lhs: Self, rhs: Self) -> Self {
        _check(rhs._low | rhs._high != 0, "Division by zero")
        return _checked(lhs.dividedReportingOverflow(by: rhs))
    }

    static func % (lhs: Self, rhs: Self) -> Self { lhs &- (lhs / rhs) &* rhs }
    static func *= (lhs: inout Self, rhs: Self) { lhs = lhs * rhs }
    static func /= (lhs: inout Self, rhs: Self) { lhs = lhs / rhs }
    static func %= (lhs: inout Self, rhs: Self) { lhs = lhs % rhs }
}
