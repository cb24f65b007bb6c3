// Comparing vectors lane by lane, and the masks that come of it.

prefix operator .!
infix operator .== : ComparisonPrecedence
infix operator .!= : ComparisonPrecedence
infix operator .< : ComparisonPrecedence
infix operator .<= : ComparisonPrecedence
infix operator .> : ComparisonPrecedence
infix operator .>= : ComparisonPrecedence
infix operator .& : LogicalConjunctionPrecedence
infix operator .| : LogicalDisjunctionPrecedence
infix operator .^ : LogicalDisjunctionPrecedence
infix operator .&= : AssignmentPrecedence
infix operator .|= : AssignmentPrecedence
infix operator .^= : AssignmentPrecedence

struct SIMDMask<Storage: SIMD>: Hashable, ExpressibleByArrayLiteral, CustomStringConvertible
where Storage.Scalar: FixedWidthInteger & SignedInteger {
    /// All ones in a lane that is true.
    var _storage: Storage
}

extension SIMDMask {
    init() { self.init(repeating: false) }
    init(repeating value: Bool) { _storage = Storage(repeating: value ? -1 : 0) }

    init(arrayLiteral values: Bool...) { self.init(values) }

    init<S: Sequence>(_ values: S) where S.Element == Bool {
        _storage = Storage(values.map { (value: Bool) -> Storage.Scalar in value ? -1 : 0 })
    }

    static var scalarCount: Int { Storage.scalarCount }
    var scalarCount: Int { Storage.scalarCount }
    var indices: Range<Int> { _storage.indices }

    subscript(index: Int) -> Bool {
        get { _storage[index] != 0 }
        set { _storage[index] = newValue ? -1 : 0 }
    }

    static func == (lhs: Self, rhs: Self) -> Bool { lhs._storage == rhs._storage }
    func hash(into hasher: inout Hasher) { _storage.hash(into: &hasher) }
    var description: String { _describeVector(Self.self, indices.map { (lane: Int) -> Bool in self[lane] }) }

    static prefix func .! (operand: Self) -> Self { Self(_storage: ~operand._storage) }

    static func .& (lhs: Self, rhs: Self) -> Self { Self(_storage: lhs._storage & rhs._storage) }
    static func .& (lhs: Self, rhs: Bool) -> Self { lhs .& Self(repeating: rhs) }
    static func .& (lhs: Bool, rhs: Self) -> Self { rhs .& lhs }
    static func .&= (lhs: inout Self, rhs: Self) { lhs = lhs .& rhs }
    static func .&= (lhs: inout Self, rhs: Bool) { lhs = lhs .& rhs }

    static func .| (lhs: Self, rhs: Self) -> Self { Self(_storage: lhs._storage | rhs._storage) }
    static func .| (lhs: Self, rhs: Bool) -> Self { lhs .| Self(repeating: rhs) }
    static func .| (lhs: Bool, rhs: Self) -> Self { rhs .| lhs }
    static func .|= (lhs: inout Self, rhs: Self) { lhs = lhs .| rhs }
    static func .|= (lhs: inout Self, rhs: Bool) { lhs = lhs .| rhs }

    static func .^ (lhs: Self, rhs: Self) -> Self { Self(_storage: lhs._storage ^ rhs._storage) }
    static func .^ (lhs: Self, rhs: Bool) -> Self { lhs .^ Self(repeating: rhs) }
    static func .^ (lhs: Bool, rhs: Self) -> Self { rhs .^ lhs }
    static func .^= (lhs: inout Self, rhs: Self) { lhs = lhs .^ rhs }
    static func .^= (lhs: inout Self, rhs: Bool) { lhs = lhs .^ rhs }
}

func any<Storage>(_ mask: SIMDMask<Storage>) -> Bool { mask._storage.min() != 0 }
func all<Storage>(_ mask: SIMDMask<Storage>) -> Bool { mask._storage.max() != 0 }

extension SIMD {
    func _compare(_ other: Self, by holds: (Scalar, Scalar) -> Bool) -> SIMDMask<MaskStorage> {
        SIMDMask<MaskStorage>(_storage: MaskStorage(_lanes: { (lane: Int) in holds(self[lane], other[lane]) ? -1 : 0 }))
    }

    func replacing(with other: Self, where mask: SIMDMask<MaskStorage>) -> Self {
        Self(_lanes: { (lane: Int) in mask[lane] ? other[lane] : self[lane] })
    }

    func replacing(with other: Scalar, where mask: SIMDMask<MaskStorage>) -> Self {
        replacing(with: Self(repeating: other), where: mask)
    }

    mutating func replace(with other: Self, where mask: SIMDMask<MaskStorage>) {
        self = replacing(with: other, where: mask)
    }

    mutating func replace(with other: Scalar, where mask: SIMDMask<MaskStorage>) {
        self = replacing(with: other, where: mask)
    }

    static func .== (lhs: Self, rhs: Self) -> SIMDMask<MaskStorage> { lhs._compare(rhs) { $0 == $1 } }
    static func .== (lhs: Self, rhs: Scalar) -> SIMDMask<MaskStorage> { lhs .== Self(repeating: rhs) }
    static func .== (lhs: Scalar, rhs: Self) -> SIMDMask<MaskStorage> { Self(repeating: lhs) .== rhs }

    static func .!= (lhs: Self, rhs: Self) -> SIMDMask<MaskStorage> { lhs._compare(rhs) { $0 != $1 } }
    static func .!= (lhs: Self, rhs: Scalar) -> SIMDMask<MaskStorage> { lhs .!= Self(repeating: rhs) }
    static func .!= (lhs: Scalar, rhs: Self) -> SIMDMask<MaskStorage> { Self(repeating: lhs) .!= rhs }
}

extension SIMD where Scalar: Comparable {
    static func .< (lhs: Self, rhs: Self) -> SIMDMask<MaskStorage> { lhs._compare(rhs) { $0 < $1 } }
    static func .< (lhs: Self, rhs: Scalar) -> SIMDMask<MaskStorage> { lhs .< Self(repeating: rhs) }
    static func .< (lhs: Scalar, rhs: Self) -> SIMDMask<MaskStorage> { Self(repeating: lhs) .< rhs }

    static func .<= (lhs: Self, rhs: Self) -> SIMDMask<MaskStorage> { lhs._compare(rhs) { $0 <= $1 } }
    static func .<= (lhs: Self, rhs: Scalar) -> SIMDMask<MaskStorage> { lhs .<= Self(repeating: rhs) }
    static func .<= (lhs: Scalar, rhs: Self) -> SIMDMask<MaskStorage> { Self(repeating: lhs) .<= rhs }

    static func .> (lhs: Self, rhs: Self) -> SIMDMask<MaskStorage> { lhs._compare(rhs) { $0 > $1 } }
    static func .> (lhs: Self, rhs: Scalar) -> SIMDMask<MaskStorage> { lhs .> Self(repeating: rhs) }
    static func .> (lhs: Scalar, rhs: Self) -> SIMDMask<MaskStorage> { Self(repeating: lhs) .> rhs }

    static func .>= (lhs: Self, rhs: Self) -> SIMDMask<MaskStorage> { lhs._compare(rhs) { $0 >= $1 } }
    static func .>= (lhs: Self, rhs: Scalar) -> SIMDMask<MaskStorage> { lhs .>= Self(repeating: rhs) }
    static func .>= (lhs: Scalar, rhs: Self) -> SIMDMask<MaskStorage> { Self(repeating: lhs) .>= rhs }
}
