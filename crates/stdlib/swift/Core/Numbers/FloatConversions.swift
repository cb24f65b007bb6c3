// Making a floating-point value from a number of any type.

extension BinaryFloatingPoint {
    @_transparent init<Source: BinaryInteger>(_ value: Source) {
        if _isPrimitiveFloat(Self.self) && _isPrimitiveInteger(Source.self) {
            self = _convert(value)
        } else {
            self = Self._nearest(sign: value._isNegative ? .minus : .plus, magnitude: value.magnitude, scale: 0)
        }
    }

    @_transparent init<Source: BinaryFloatingPoint>(_ value: Source) {
        if _isPrimitiveFloat(Self.self) && _isPrimitiveFloat(Source.self) {
            self = _convert(value)
        } else {
            self = Self._nearest(to: value)
        }
    }

    init?<Source: BinaryFloatingPoint>(exactly value: Source) {
        let converted: Self = Self(value)
        guard Source(converted) == value else { return nil }
        self = converted
    }

    init?<Source: BinaryInteger>(exactly value: Source) {
        let converted: Self = Self(value)
        guard let back = Source(exactly: converted), back == value else { return nil }
        self = converted
    }

    static func _nearest<Source: BinaryFloatingPoint>(to value: Source) -> Self {
        if value.isNaN { return Self.nan }
        if value.isInfinite { return value.sign == .minus ? -Self.infinity : Self.infinity }
        let leadingBit: UInt128 = value.isNormal ? 1 << Source.significandBitCount : 0
        let exponent: Int = Int(Swift.max(value.exponent, Source.leastNormalMagnitude.exponent))
        return _nearest(
            sign: value.sign, magnitude: UInt128(value.significandBitPattern) | leadingBit,
            scale: exponent - Source.significandBitCount)
    }

    /// To the magnitude times a power of two; a tie goes to the even significand.
    static func _nearest<Whole: BinaryInteger>(sign: FloatingPointSign, magnitude: Whole, scale: Int) -> Self {
        if magnitude == 0 { return Self(sign: sign, exponentBitPattern: 0, significandBitPattern: 0) }
        var width: Int = 0
        for (position, word) in magnitude.words.enumerated() where word != 0 {
            width = position * 64 + 64 - word.leadingZeroBitCount
        }
        let leastExponent: Int = Int(Self.leastNormalMagnitude.exponent)
        let exponent: Int = Swift.max(width - 1 + scale, leastExponent)
        let dropped: Int = exponent - significandBitCount - scale
        var kept: UInt128 = dropped > 0 ? UInt128(magnitude >> dropped) : UInt128(magnitude) >> dropped
        if dropped > 0 && (magnitude >> (dropped - 1))._lowWord & 1 == 1 {
            if kept._low & 1 == 1 || magnitude.trailingZeroBitCount < dropped - 1 { kept += 1 }
        }
        // The leading bit, and a carry out of it, count toward the exponent.
        let biased: Int = exponent - leastExponent + Int(kept >> significandBitCount)
        if biased >= 1 << exponentBitCount - 1 { return sign == .minus ? -Self.infinity : Self.infinity }
        let fraction: RawSignificand = RawSignificand(kept & (1 << significandBitCount - 1))
        return Self(sign: sign, exponentBitPattern: RawExponent(biased), significandBitPattern: fraction)
    }
}
