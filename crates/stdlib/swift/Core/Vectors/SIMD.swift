// Short vectors, as structs of scalars with lane-by-lane operations. LLVM finds the vector instructions.

protocol SIMDScalar: Hashable, ExpressibleByIntegerLiteral {
    associatedtype SIMDMaskScalar: SIMDScalar & FixedWidthInteger & SignedInteger
}

extension Int: SIMDScalar { typealias SIMDMaskScalar = Int }
extension Int8: SIMDScalar { typealias SIMDMaskScalar = Int8 }
extension Int16: SIMDScalar { typealias SIMDMaskScalar = Int16 }
extension Int32: SIMDScalar { typealias SIMDMaskScalar = Int32 }
extension Int64: SIMDScalar { typealias SIMDMaskScalar = Int64 }
extension UInt: SIMDScalar { typealias SIMDMaskScalar = Int }
extension UInt8: SIMDScalar { typealias SIMDMaskScalar = Int8 }
extension UInt16: SIMDScalar { typealias SIMDMaskScalar = Int16 }
extension UInt32: SIMDScalar { typealias SIMDMaskScalar = Int32 }
extension UInt64: SIMDScalar { typealias SIMDMaskScalar = Int64 }
extension Float: SIMDScalar { typealias SIMDMaskScalar = Int32 }
extension Double: SIMDScalar { typealias SIMDMaskScalar = Int64 }

protocol SIMD<Scalar>: Hashable, ExpressibleByArrayLiteral, CustomStringConvertible {
    associatedtype Scalar: SIMDScalar
    associatedtype ArrayLiteralElement = Scalar
    associatedtype MaskStorage: SIMD where MaskStorage.Scalar: FixedWidthInteger & SignedInteger

    static var scalarCount: Int { get }
    init()
    init(repeating value: Scalar)
    subscript(index: Int) -> Scalar { get set }
    /// Combines the lanes at each position.
    func _zip(_ other: Self, _ combine: (Scalar, Scalar) -> Scalar) -> Self
}

extension SIMD {
    init() { self.init(repeating: 0) }
    init(arrayLiteral scalars: Scalar...) { self.init(scalars) }

    init<S: Sequence>(_ scalars: S) where S.Element == Scalar {
        let lanes: [Scalar] = scalars._makeArray()
        _check(lanes.count <= Self.scalarCount, "Too many elements in sequence.")
        _check(lanes.count >= Self.scalarCount, "Not enough elements in sequence.")
        self.init()
        for lane in lanes.indices { self[lane] = lanes[lane] }
    }

    static var zero: Self { Self(repeating: 0) }
    static var one: Self { Self(repeating: 1) }
    var scalarCount: Int { Self.scalarCount }
    var indices: Range<Int> { 0..<Self.scalarCount }

    func _map(_ transform: (Scalar) -> Scalar) -> Self { _zip(self) { (a: Scalar, _: Scalar) in transform(a) } }

    init(_lanes lane: (Int) -> Scalar) {
        self.init()
        for index in indices { self[index] = lane(index) }
    }

    /// The lanes at the given positions, which wrap around.
    func _gather<Positions: SIMD, Result: SIMD>(_ positions: Positions) -> Result
    where Positions.Scalar: FixedWidthInteger, Result.Scalar == Scalar {
        // With no loop, each lane's number is a constant.
        var lane: Int = -1
        return Result()._map { (_: Scalar) in
            lane &+= 1
            return self[Int(positions[lane]._lowWord % UInt(Self.scalarCount))]
        }
    }

    subscript<Position: FixedWidthInteger & SIMDScalar>(lanes: SIMD2<Position>) -> SIMD2<Scalar> { _gather(lanes) }
    subscript<Position: FixedWidthInteger & SIMDScalar>(lanes: SIMD3<Position>) -> SIMD3<Scalar> { _gather(lanes) }
    subscript<Position: FixedWidthInteger & SIMDScalar>(lanes: SIMD4<Position>) -> SIMD4<Scalar> { _gather(lanes) }
    subscript<Position: FixedWidthInteger & SIMDScalar>(lanes: SIMD8<Position>) -> SIMD8<Scalar> { _gather(lanes) }
    subscript<Position: FixedWidthInteger & SIMDScalar>(lanes: SIMD16<Position>) -> SIMD16<Scalar> { _gather(lanes) }
    subscript<Position: FixedWidthInteger & SIMDScalar>(lanes: SIMD32<Position>) -> SIMD32<Scalar> { _gather(lanes) }
    subscript<Position: FixedWidthInteger & SIMDScalar>(lanes: SIMD64<Position>) -> SIMD64<Scalar> { _gather(lanes) }

    func _reduce(_ combine: (Scalar, Scalar) -> Scalar) -> Scalar {
        var result: Scalar = self[0]
        for lane in 1..<Self.scalarCount { result = combine(result, self[lane]) }
        return result
    }

    static func == (lhs: Self, rhs: Self) -> Bool { lhs.indices.allSatisfy { (lane: Int) in lhs[lane] == rhs[lane] } }

    func hash(into hasher: inout Hasher) {
        for lane in indices { hasher.combine(self[lane]) }
    }

    var description: String { _describeVector(Self.self, indices.map { (lane: Int) -> Scalar in self[lane] }) }
}

func _describeVector<Vector, Scalar>(_: Vector.Type, _ lanes: [Scalar]) -> String {
    let texts: [String] = lanes.map { (lane: Scalar) -> String in _description(of: lane) }
    return _describeCall(_nameOfType(Vector.self, qualified: false), texts.joined(separator: ", "))
}

extension SIMD where Scalar: Comparable {
    func min() -> Scalar { _reduce { (a: Scalar, b: Scalar) in Swift.min(a, b) } }
    func max() -> Scalar { _reduce { (a: Scalar, b: Scalar) in Swift.max(a, b) } }
    func clamped(lowerBound: Self, upperBound: Self) -> Self {
        pointwiseMin(upperBound, pointwiseMax(lowerBound, self))
    }
    mutating func clamp(lowerBound: Self, upperBound: Self) {
        self = clamped(lowerBound: lowerBound, upperBound: upperBound)
    }
}

func pointwiseMin<V: SIMD>(_ a: V, _ b: V) -> V where V.Scalar: Comparable { a._zip(b) { min($0, $1) } }
func pointwiseMax<V: SIMD>(_ a: V, _ b: V) -> V where V.Scalar: Comparable { a._zip(b) { max($0, $1) } }
