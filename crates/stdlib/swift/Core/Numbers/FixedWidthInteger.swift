// Integers with a fixed number of bits.

protocol FixedWidthInteger: BinaryInteger, LosslessStringConvertible
where Magnitude: FixedWidthInteger & UnsignedInteger, Stride: FixedWidthInteger & SignedInteger {
    static var bitWidth: Int { get }
    static var max: Self { get }
    static var min: Self { get }
    init(_truncatingBits bits: UInt)

    func addingReportingOverflow(_ rhs: Self) -> (partialValue: Self, overflow: Bool)
    func subtractingReportingOverflow(_ rhs: Self) -> (partialValue: Self, overflow: Bool)
    func multipliedReportingOverflow(by rhs: Self) -> (partialValue: Self, overflow: Bool)
    func dividedReportingOverflow(by rhs: Self) -> (partialValue: Self, overflow: Bool)
    func remainderReportingOverflow(dividingBy rhs: Self) -> (partialValue: Self, overflow: Bool)
    func multipliedFullWidth(by other: Self) -> (high: Self, low: Magnitude)
    func dividingFullWidth(_ dividend: (high: Self, low: Magnitude)) -> (quotient: Self, remainder: Self)

    var nonzeroBitCount: Int { get }
    var leadingZeroBitCount: Int { get }
    var byteSwapped: Self { get }

    static func &+ (lhs: Self, rhs: Self) -> Self
    static func &- (lhs: Self, rhs: Self) -> Self
    static func &* (lhs: Self, rhs: Self) -> Self
    static func &<< (lhs: Self, rhs: Self) -> Self
    static func &<<= (lhs: inout Self, rhs: Self)
    static func &>> (lhs: Self, rhs: Self) -> Self
    static func &>>= (lhs: inout Self, rhs: Self)
}

extension FixedWidthInteger {
    @_transparent var bitWidth: Int { Self.bitWidth }

    init(littleEndian value: Self) { self = value }
    init(bigEndian value: Self) { self = value.byteSwapped }
    var littleEndian: Self { self }
    var bigEndian: Self { byteSwapped }

    static func &+ (lhs: Self, rhs: Self) -> Self { lhs.addingReportingOverflow(rhs).partialValue }
    static func &- (lhs: Self, rhs: Self) -> Self { lhs.subtractingReportingOverflow(rhs).partialValue }
    static func &* (lhs: Self, rhs: Self) -> Self { lhs.multipliedReportingOverflow(by: rhs).partialValue }

    @_transparent static func &+= (lhs: inout Self, rhs: Self) { lhs = lhs &+ rhs }
    @_transparent static func &-= (lhs: inout Self, rhs: Self) { lhs = lhs &- rhs }
    @_transparent static func &*= (lhs: inout Self, rhs: Self) { lhs = lhs &* rhs }

    static prefix func ~ (value: Self) -> Self { 0 &- value &- 1 }

    /// Long multiplication in digits of half the width.
    func multipliedFullWidth(by other: Self) -> (high: Self, low: Magnitude) {
        let half: Int = Self.bitWidth / 2
        let mask: Magnitude = Magnitude.max >> half
        let (a, b) = (Magnitude(truncatingIfNeeded: self), Magnitude(truncatingIfNeeded: other))
        let first: Magnitude = (a >> half) &* (b & mask) &+ ((a & mask) &* (b & mask)) >> half
        let second: Magnitude = (a & mask) &* (b >> half) &+ (first & mask)
        var high: Magnitude = (a >> half) &* (b >> half) &+ first >> half &+ second >> half
        // Read as unsigned, a negative factor is too large by one unit of the high part.
        if self < 0 { high &-= b }
        if other < 0 { high &-= a }
        return (high: Self(truncatingIfNeeded: high), low: a &* b)
    }
}

// MARK: Shifts

extension FixedWidthInteger {
    static func &<< (lhs: Self, rhs: Self) -> Self {
        var result: Self = lhs
        result &<<= rhs
        return result
    }

    static func &>> (lhs: Self, rhs: Self) -> Self {
        var result: Self = lhs
        result &>>= rhs
        return result
    }

    @_disfavoredOverload @_transparent static func &<< <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self {
        lhs &<< Self(truncatingIfNeeded: rhs)
    }

    @_disfavoredOverload @_transparent static func &<<= <Other: BinaryInteger>(lhs: inout Self, rhs: Other) {
        lhs &<<= Self(truncatingIfNeeded: rhs)
    }

    @_disfavoredOverload @_transparent static func &>> <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self {
        lhs &>> Self(truncatingIfNeeded: rhs)
    }

    @_disfavoredOverload @_transparent static func &>>= <Other: BinaryInteger>(lhs: inout Self, rhs: Other) {
        lhs &>>= Self(truncatingIfNeeded: rhs)
    }

    @_transparent static func << <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self {
        rhs._isShift(within: Self.bitWidth) ? lhs &<< Self(truncatingIfNeeded: rhs) : lhs._shifted(rhs, isLeft: true)
    }

    @_transparent static func >> <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self {
        rhs._isShift(within: Self.bitWidth) ? lhs &>> Self(truncatingIfNeeded: rhs) : lhs._shifted(rhs, isLeft: false)
    }

    @_transparent static func <<= <Other: BinaryInteger>(lhs: inout Self, rhs: Other) { lhs = lhs << rhs }
    @_transparent static func >>= <Other: BinaryInteger>(lhs: inout Self, rhs: Other) { lhs = lhs >> rhs }

    /// A shift by a negative amount, which goes the other way, or by the whole width or more.
    func _shifted<Other: BinaryInteger>(_ amount: Other, isLeft: Bool) -> Self {
        let isReversed: Bool = amount < 0
        if isReversed && amount.magnitude._isShift(within: Self.bitWidth) {
            let distance: Self = 0 &- Self(truncatingIfNeeded: amount)
            return isLeft ? self &>> distance : self &<< distance
        }
        return isLeft == isReversed && self < 0 ? ~0 : 0
    }
}

extension BinaryInteger {
    @_transparent func _isShift(within width: Int) -> Bool {
        if _isPrimitiveInteger(Self.self) {
            return (_convert(self) as UInt) < (_convert(width) as UInt)
        } else {
            return self >= 0 && self < Self(width)
        }
    }
}

// MARK: Conversions

extension FixedWidthInteger {
    @_transparent init<T: BinaryInteger>(_ source: T) {
        if _isPrimitiveInteger(Self.self) && _isPrimitiveInteger(T.self) {
            self = _convertChecked(source)
        } else {
            _check(Self.isSigned || !source._isNegative, "Negative value is not representable")
            self = Self(truncatingIfNeeded: source)
            _check(_order(source) == 0, "Not enough bits to represent the passed value")
        }
    }

    init<T: BinaryInteger>(truncatingIfNeeded source: T) {
        var result: Self = source._isNegative ? ~0 : 0
        for word in source.words.reversed() {
            result = (Self.bitWidth > 64 ? result &<< Self(_truncatingBits: 64) : 0) | Self(_truncatingBits: word)
        }
        self = result
    }

    init?<T: BinaryInteger>(exactly source: T) {
        let truncated: Self = Self(truncatingIfNeeded: source)
        if truncated._order(source) != 0 { return nil }
        self = truncated
    }

    init<T: BinaryInteger>(clamping source: T) {
        let truncated: Self = Self(truncatingIfNeeded: source)
        self = truncated._order(source) == 0 ? truncated : source._isNegative ? Self.min : Self.max
    }

    @_transparent init<T: BinaryFloatingPoint>(_ source: T) {
        if _isPrimitiveInteger(Self.self) && _isPrimitiveFloat(T.self) {
            self = _convertChecked(source)
        } else {
            guard let value = Self(exactly: source.rounded(.towardZero)) else {
                _trap("Value cannot be converted to an integer because it is outside the representable range")
            }
            self = value
        }
    }

    init?<T: BinaryFloatingPoint>(exactly source: T) {
        // Both limits are powers of two or zero, and so are exact.
        let limit: T = T(Self.max / 2 + 1) * 2
        guard source >= T(Self.min) && source < limit && source == source.rounded(.towardZero) else { return nil }
        if _isPrimitiveInteger(Self.self) && _isPrimitiveFloat(T.self) {
            self = _convert(source)
        } else {
            self = Self._truncating(source)
        }
    }
}

extension FixedWidthInteger where Self: UnsignedInteger {
    static var min: Self { 0 }
    static var max: Self { ~0 }
}

extension FixedWidthInteger where Self: SignedInteger {
    static var min: Self { 1 &<< Self(Self.bitWidth - 1) }
    static var max: Self { ~Self.min }
}
