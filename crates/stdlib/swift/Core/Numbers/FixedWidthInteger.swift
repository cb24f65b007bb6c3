// Integers with a fixed number of bits.

protocol FixedWidthInteger: BinaryInteger, LosslessStringConvertible
where Magnitude: FixedWidthInteger & UnsignedInteger, Stride: FixedWidthInteger & SignedInteger {
    static var bitWidth: Int { get }
    static var max: Self { get }
    static var min: Self { get }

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
    static func &>> (lhs: Self, rhs: Self) -> Self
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
    static func &<< (lhs: Self, rhs: Self) -> Self { lhs << (rhs & Self(Self.bitWidth - 1)) }
    static func &>> (lhs: Self, rhs: Self) -> Self { lhs >> (rhs & Self(Self.bitWidth - 1)) }

    @_transparent static func &+= (lhs: inout Self, rhs: Self) { lhs = lhs &+ rhs }
    @_transparent static func &-= (lhs: inout Self, rhs: Self) { lhs = lhs &- rhs }
    @_transparent static func &*= (lhs: inout Self, rhs: Self) { lhs = lhs &* rhs }

    @_disfavoredOverload @_transparent static func &<< <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self {
        lhs &<< Self(truncatingIfNeeded: rhs)
    }

    @_disfavoredOverload @_transparent static func &>> <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self {
        lhs &>> Self(truncatingIfNeeded: rhs)
    }

    @_transparent static func &<<= <Other: BinaryInteger>(lhs: inout Self, rhs: Other) {
        lhs = lhs &<< Self(truncatingIfNeeded: rhs)
    }

    @_transparent static func &>>= <Other: BinaryInteger>(lhs: inout Self, rhs: Other) {
        lhs = lhs &>> Self(truncatingIfNeeded: rhs)
    }

    static prefix func ~ (value: Self) -> Self { 0 &- value &- 1 }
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
