// Vectors made from other vectors of as many lanes, and from random numbers.

extension SIMD {
    init<Other: SIMD>(_converting other: Other, by convert: (Other.Scalar) -> Scalar) {
        _check(Other.scalarCount == Self.scalarCount, "The vectors have different numbers of lanes")
        self.init(_lanes: { (lane: Int) in convert(other[lane]) })
    }
}

extension SIMD where Scalar: FixedWidthInteger {
    init<Other: SIMD>(truncatingIfNeeded other: Other) where Other.Scalar: FixedWidthInteger {
        self.init(_converting: other) { Scalar(truncatingIfNeeded: $0) }
    }

    init<Other: SIMD>(clamping other: Other) where Other.Scalar: FixedWidthInteger {
        self.init(_converting: other) { Scalar(clamping: $0) }
    }

    init<Other: SIMD>(_ other: Other, rounding rule: FloatingPointRoundingRule = .towardZero)
    where Other.Scalar: BinaryFloatingPoint {
        self.init(_converting: other) { Scalar($0.rounded(rule)) }
    }
}

extension SIMD where Scalar: BinaryFloatingPoint {
    init<Other: SIMD>(_ other: Other) where Other.Scalar: FixedWidthInteger {
        self.init(_converting: other) { Scalar($0) }
    }

    init<Other: SIMD>(_ other: Other) where Other.Scalar: BinaryFloatingPoint {
        self.init(_converting: other) { Scalar($0) }
    }
}

extension SIMD where Scalar: FixedWidthInteger {
    static func random<T: RandomNumberGenerator>(in range: Range<Scalar>, using generator: inout T) -> Self {
        Self(_lanes: { (_: Int) in Scalar.random(in: range, using: &generator) })
    }

    static func random<T: RandomNumberGenerator>(in range: ClosedRange<Scalar>, using generator: inout T) -> Self {
        Self(_lanes: { (_: Int) in Scalar.random(in: range, using: &generator) })
    }

    static func random(in range: Range<Scalar>) -> Self { Self(_lanes: { (_: Int) in Scalar.random(in: range) }) }
    static func random(in range: ClosedRange<Scalar>) -> Self { Self(_lanes: { (_: Int) in Scalar.random(in: range) }) }
}

extension SIMD where Scalar: BinaryFloatingPoint, Scalar.RawSignificand: FixedWidthInteger {
    static func random<T: RandomNumberGenerator>(in range: Range<Scalar>, using generator: inout T) -> Self {
        Self(_lanes: { (_: Int) in Scalar.random(in: range, using: &generator) })
    }

    static func random<T: RandomNumberGenerator>(in range: ClosedRange<Scalar>, using generator: inout T) -> Self {
        Self(_lanes: { (_: Int) in Scalar.random(in: range, using: &generator) })
    }

    static func random(in range: Range<Scalar>) -> Self { Self(_lanes: { (_: Int) in Scalar.random(in: range) }) }
    static func random(in range: ClosedRange<Scalar>) -> Self { Self(_lanes: { (_: Int) in Scalar.random(in: range) }) }
}
