// Short vectors, as structs of scalars with lane-by-lane operations. LLVM finds the vector instructions.

protocol SIMDScalar: Hashable, ExpressibleByIntegerLiteral {}

extension Int: SIMDScalar {}
extension Int8: SIMDScalar {}
extension Int16: SIMDScalar {}
extension Int32: SIMDScalar {}
extension Int64: SIMDScalar {}
extension UInt: SIMDScalar {}
extension UInt8: SIMDScalar {}
extension UInt16: SIMDScalar {}
extension UInt32: SIMDScalar {}
extension UInt64: SIMDScalar {}
extension Float: SIMDScalar {}
extension Double: SIMDScalar {}

protocol SIMD<Scalar>: Hashable, ExpressibleByArrayLiteral, CustomStringConvertible {
    associatedtype Scalar: SIMDScalar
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

    func _reduce(_ combine: (Scalar, Scalar) -> Scalar) -> Scalar {
        var result: Scalar = self[0]
        for lane in 1..<Self.scalarCount { result = combine(result, self[lane]) }
        return result
    }

    static func == (lhs: Self, rhs: Self) -> Bool { lhs.indices.allSatisfy { (lane: Int) in lhs[lane] == rhs[lane] } }

    func hash(into hasher: inout Hasher) {
        for lane in indices { hasher.combine(self[lane]) }
    }

    var description: String {
        let lanes: [String] = indices.map { (lane: Int) -> String in _description(of: self[lane]) }
        return _describeCall(_nameOfType(Self.self, qualified: false), lanes.joined(separator: ", "))
    }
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

extension SIMD where Scalar: FloatingPoint {
    func sum() -> Scalar { _reduce { $0 + $1 } }
    func squareRoot() -> Self { _map { $0.squareRoot() } }
    func rounded(_ rule: FloatingPointRoundingRule) -> Self { _map { $0.rounded(rule) } }
    static prefix func - (operand: Self) -> Self { Self.zero - operand }

    static func + (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 + $1 } }
    static func + (lhs: Self, rhs: Scalar) -> Self { lhs + Self(repeating: rhs) }
    static func + (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) + rhs }
    static func += (lhs: inout Self, rhs: Self) { lhs = lhs + rhs }
    static func += (lhs: inout Self, rhs: Scalar) { lhs = lhs + rhs }

    static func - (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 - $1 } }
    static func - (lhs: Self, rhs: Scalar) -> Self { lhs - Self(repeating: rhs) }
    static func - (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) - rhs }
    static func -= (lhs: inout Self, rhs: Self) { lhs = lhs - rhs }
    static func -= (lhs: inout Self, rhs: Scalar) { lhs = lhs - rhs }

    static func * (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 * $1 } }
    static func * (lhs: Self, rhs: Scalar) -> Self { lhs * Self(repeating: rhs) }
    static func * (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) * rhs }
    static func *= (lhs: inout Self, rhs: Self) { lhs = lhs * rhs }
    static func *= (lhs: inout Self, rhs: Scalar) { lhs = lhs * rhs }

    static func / (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 / $1 } }
    static func / (lhs: Self, rhs: Scalar) -> Self { lhs / Self(repeating: rhs) }
    static func / (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) / rhs }
    static func /= (lhs: inout Self, rhs: Self) { lhs = lhs / rhs }
    static func /= (lhs: inout Self, rhs: Scalar) { lhs = lhs / rhs }
}

extension SIMD where Scalar: FixedWidthInteger {
    func wrappedSum() -> Scalar { _reduce { $0 &+ $1 } }
    static prefix func ~ (operand: Self) -> Self { operand._map { ~$0 } }

    static func &+ (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 &+ $1 } }
    static func &+ (lhs: Self, rhs: Scalar) -> Self { lhs &+ Self(repeating: rhs) }
    static func &+ (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) &+ rhs }
    static func &+= (lhs: inout Self, rhs: Self) { lhs = lhs &+ rhs }
    static func &+= (lhs: inout Self, rhs: Scalar) { lhs = lhs &+ rhs }

    static func &- (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 &- $1 } }
    static func &- (lhs: Self, rhs: Scalar) -> Self { lhs &- Self(repeating: rhs) }
    static func &- (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) &- rhs }
    static func &-= (lhs: inout Self, rhs: Self) { lhs = lhs &- rhs }
    static func &-= (lhs: inout Self, rhs: Scalar) { lhs = lhs &- rhs }

    static func &* (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 &* $1 } }
    static func &* (lhs: Self, rhs: Scalar) -> Self { lhs &* Self(repeating: rhs) }
    static func &* (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) &* rhs }
    static func &*= (lhs: inout Self, rhs: Self) { lhs = lhs &* rhs }
    static func &*= (lhs: inout Self, rhs: Scalar) { lhs = lhs &* rhs }

    static func / (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 / $1 } }
    static func / (lhs: Self, rhs: Scalar) -> Self { lhs / Self(repeating: rhs) }
    static func / (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) / rhs }
    static func /= (lhs: inout Self, rhs: Self) { lhs = lhs / rhs }
    static func /= (lhs: inout Self, rhs: Scalar) { lhs = lhs / rhs }

    static func % (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 % $1 } }
    static func % (lhs: Self, rhs: Scalar) -> Self { lhs % Self(repeating: rhs) }
    static func % (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) % rhs }
    static func %= (lhs: inout Self, rhs: Self) { lhs = lhs % rhs }
    static func %= (lhs: inout Self, rhs: Scalar) { lhs = lhs % rhs }

    static func & (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 & $1 } }
    static func & (lhs: Self, rhs: Scalar) -> Self { lhs & Self(repeating: rhs) }
    static func & (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) & rhs }
    static func &= (lhs: inout Self, rhs: Self) { lhs = lhs & rhs }
    static func &= (lhs: inout Self, rhs: Scalar) { lhs = lhs & rhs }

    static func | (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 | $1 } }
    static func | (lhs: Self, rhs: Scalar) -> Self { lhs | Self(repeating: rhs) }
    static func | (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) | rhs }
    static func |= (lhs: inout Self, rhs: Self) { lhs = lhs | rhs }
    static func |= (lhs: inout Self, rhs: Scalar) { lhs = lhs | rhs }

    static func ^ (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 ^ $1 } }
    static func ^ (lhs: Self, rhs: Scalar) -> Self { lhs ^ Self(repeating: rhs) }
    static func ^ (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) ^ rhs }
    static func ^= (lhs: inout Self, rhs: Self) { lhs = lhs ^ rhs }
    static func ^= (lhs: inout Self, rhs: Scalar) { lhs = lhs ^ rhs }

    static func &<< (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 &<< $1 } }
    static func &<< (lhs: Self, rhs: Scalar) -> Self { lhs &<< Self(repeating: rhs) }
    static func &<< (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) &<< rhs }
    static func &<<= (lhs: inout Self, rhs: Self) { lhs = lhs &<< rhs }
    static func &<<= (lhs: inout Self, rhs: Scalar) { lhs = lhs &<< rhs }

    static func &>> (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 &>> $1 } }
    static func &>> (lhs: Self, rhs: Scalar) -> Self { lhs &>> Self(repeating: rhs) }
    static func &>> (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) &>> rhs }
    static func &>>= (lhs: inout Self, rhs: Self) { lhs = lhs &>> rhs }
    static func &>>= (lhs: inout Self, rhs: Scalar) { lhs = lhs &>> rhs }
}

// MARK: SIMD2

struct SIMD2<Scalar: SIMDScalar>: SIMD {
    typealias ArrayLiteralElement = Scalar

    var x: Scalar
    var y: Scalar
}

extension SIMD2 {
    init(_ x: Scalar, _ y: Scalar) { self.init(x: x, y: y) }
    init(repeating value: Scalar) { self.init(x: value, y: value) }
    static var scalarCount: Int { 2 }

    subscript(index: Int) -> Scalar {
        get {
            _checkIndex(index, 2)
            switch index {
            case 0: return x
            default: return y
            }
        }
        set {
            _checkIndex(index, 2)
            switch index {
            case 0: x = newValue
            default: y = newValue
            }
        }
    }

    @inline(__always) func _zip(_ other: SIMD2<Scalar>, _ combine: (Scalar, Scalar) -> Scalar) -> SIMD2<Scalar> {
        SIMD2<Scalar>(combine(x, other.x), combine(y, other.y))
    }
}

extension SIMD2 where Scalar: BinaryFloatingPoint {
    init<Other: BinaryFloatingPoint & SIMDScalar>(_ v: SIMD2<Other>) { self.init(Scalar(v.x), Scalar(v.y)) }
    init<Other: FixedWidthInteger & SIMDScalar>(_ v: SIMD2<Other>) { self.init(Scalar(v.x), Scalar(v.y)) }
}

// MARK: SIMD3

struct SIMD3<Scalar: SIMDScalar>: SIMD {
    typealias ArrayLiteralElement = Scalar

    var x: Scalar
    var y: Scalar
    var z: Scalar
}

extension SIMD3 {
    init(_ x: Scalar, _ y: Scalar, _ z: Scalar) { self.init(x: x, y: y, z: z) }
    init(repeating value: Scalar) { self.init(x: value, y: value, z: value) }
    static var scalarCount: Int { 3 }

    subscript(index: Int) -> Scalar {
        get {
            _checkIndex(index, 3)
            switch index {
            case 0: return x
            case 1: return y
            default: return z
            }
        }
        set {
            _checkIndex(index, 3)
            switch index {
            case 0: x = newValue
            case 1: y = newValue
            default: z = newValue
            }
        }
    }

    @inline(__always) func _zip(_ other: SIMD3<Scalar>, _ combine: (Scalar, Scalar) -> Scalar) -> SIMD3<Scalar> {
        SIMD3<Scalar>(combine(x, other.x), combine(y, other.y), combine(z, other.z))
    }
}

extension SIMD3 where Scalar: BinaryFloatingPoint {
    init<Other: BinaryFloatingPoint & SIMDScalar>(_ v: SIMD3<Other>) {
        self.init(Scalar(v.x), Scalar(v.y), Scalar(v.z))
    }
    init<Other: FixedWidthInteger & SIMDScalar>(_ v: SIMD3<Other>) { self.init(Scalar(v.x), Scalar(v.y), Scalar(v.z)) }
}

// MARK: SIMD4

struct SIMD4<Scalar: SIMDScalar>: SIMD {
    typealias ArrayLiteralElement = Scalar

    var x: Scalar
    var y: Scalar
    var z: Scalar
    var w: Scalar
}

extension SIMD4 {
    init(_ x: Scalar, _ y: Scalar, _ z: Scalar, _ w: Scalar) { self.init(x: x, y: y, z: z, w: w) }
    init(repeating value: Scalar) { self.init(x: value, y: value, z: value, w: value) }
    static var scalarCount: Int { 4 }

    subscript(index: Int) -> Scalar {
        get {
            _checkIndex(index, 4)
            switch index {
            case 0: return x
            case 1: return y
            case 2: return z
            default: return w
            }
        }
        set {
            _checkIndex(index, 4)
            switch index {
            case 0: x = newValue
            case 1: y = newValue
            case 2: z = newValue
            default: w = newValue
            }
        }
    }

    @inline(__always) func _zip(_ other: SIMD4<Scalar>, _ combine: (Scalar, Scalar) -> Scalar) -> SIMD4<Scalar> {
        SIMD4<Scalar>(combine(x, other.x), combine(y, other.y), combine(z, other.z), combine(w, other.w))
    }
}

extension SIMD4 where Scalar: BinaryFloatingPoint {
    init<Other: BinaryFloatingPoint & SIMDScalar>(_ v: SIMD4<Other>) {
        self.init(Scalar(v.x), Scalar(v.y), Scalar(v.z), Scalar(v.w))
    }
    init<Other: FixedWidthInteger & SIMDScalar>(_ v: SIMD4<Other>) {
        self.init(Scalar(v.x), Scalar(v.y), Scalar(v.z), Scalar(v.w))
    }
}
