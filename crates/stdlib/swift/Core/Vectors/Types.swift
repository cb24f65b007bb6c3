// The vectors of each length. One of four lanes or more is two of half as many.

struct SIMD2<Scalar: SIMDScalar>: SIMD {
    typealias MaskStorage = SIMD2<Scalar.SIMDMaskScalar>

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
            return index == 0 ? x : y
        }
        set {
            _checkIndex(index, 2)
            if index == 0 { x = newValue } else { y = newValue }
        }
    }

    @inline(__always) func _zip(_ other: SIMD2<Scalar>, _ combine: (Scalar, Scalar) -> Scalar) -> SIMD2<Scalar> {
        SIMD2<Scalar>(combine(x, other.x), combine(y, other.y))
    }
}

struct SIMD3<Scalar: SIMDScalar>: SIMD {
    typealias MaskStorage = SIMD3<Scalar.SIMDMaskScalar>

    var x: Scalar
    var y: Scalar
    var z: Scalar
}

extension SIMD3 {
    init(_ x: Scalar, _ y: Scalar, _ z: Scalar) { self.init(x: x, y: y, z: z) }
    init(_ xy: SIMD2<Scalar>, _ z: Scalar) { self.init(x: xy.x, y: xy.y, z: z) }
    init(repeating value: Scalar) { self.init(x: value, y: value, z: value) }
    static var scalarCount: Int { 3 }

    subscript(index: Int) -> Scalar {
        get { index == 2 ? z : SIMD2<Scalar>(x, y)[index] }
        set {
            _checkIndex(index, 3)
            if index == 0 { x = newValue } else if index == 1 { y = newValue } else { z = newValue }
        }
    }

    @inline(__always) func _zip(_ other: SIMD3<Scalar>, _ combine: (Scalar, Scalar) -> Scalar) -> SIMD3<Scalar> {
        SIMD3<Scalar>(combine(x, other.x), combine(y, other.y), combine(z, other.z))
    }
}

protocol _HalvedSIMD: SIMD {
    associatedtype Half: SIMD where Half.Scalar == Scalar

    init(lowHalf: Half, highHalf: Half)
    var lowHalf: Half { get set }
    var highHalf: Half { get set }
}

extension _HalvedSIMD {
    init(repeating value: Scalar) { self.init(lowHalf: Half(repeating: value), highHalf: Half(repeating: value)) }
    static var scalarCount: Int { 2 * Half.scalarCount }

    subscript(index: Int) -> Scalar {
        get { index < Half.scalarCount ? lowHalf[index] : highHalf[index - Half.scalarCount] }
        set {
            let half: Int = Half.scalarCount
            if index < half { lowHalf[index] = newValue } else { highHalf[index - half] = newValue }
        }
    }

    var evenHalf: Half {
        get { Half(_lanes: { (lane: Int) in self[2 * lane] }) }
        set { for lane in newValue.indices { self[2 * lane] = newValue[lane] } }
    }

    var oddHalf: Half {
        get { Half(_lanes: { (lane: Int) in self[2 * lane + 1] }) }
        set { for lane in newValue.indices { self[2 * lane + 1] = newValue[lane] } }
    }

    @inline(__always) func _zip(_ other: Self, _ combine: (Scalar, Scalar) -> Scalar) -> Self {
        Self(lowHalf: lowHalf._zip(other.lowHalf, combine), highHalf: highHalf._zip(other.highHalf, combine))
    }
}

struct SIMD4<Scalar: SIMDScalar>: _HalvedSIMD {
    typealias MaskStorage = SIMD4<Scalar.SIMDMaskScalar>

    var lowHalf: SIMD2<Scalar>
    var highHalf: SIMD2<Scalar>
}

struct SIMD8<Scalar: SIMDScalar>: _HalvedSIMD {
    typealias MaskStorage = SIMD8<Scalar.SIMDMaskScalar>

    var lowHalf: SIMD4<Scalar>
    var highHalf: SIMD4<Scalar>
}

struct SIMD16<Scalar: SIMDScalar>: _HalvedSIMD {
    typealias MaskStorage = SIMD16<Scalar.SIMDMaskScalar>

    var lowHalf: SIMD8<Scalar>
    var highHalf: SIMD8<Scalar>
}

struct SIMD32<Scalar: SIMDScalar>: _HalvedSIMD {
    typealias MaskStorage = SIMD32<Scalar.SIMDMaskScalar>

    var lowHalf: SIMD16<Scalar>
    var highHalf: SIMD16<Scalar>
}

struct SIMD64<Scalar: SIMDScalar>: _HalvedSIMD {
    typealias MaskStorage = SIMD64<Scalar.SIMDMaskScalar>

    var lowHalf: SIMD32<Scalar>
    var highHalf: SIMD32<Scalar>
}

extension SIMD4 {
    init(_ x: Scalar, _ y: Scalar, _ z: Scalar, _ w: Scalar) {
        self.init(lowHalf: SIMD2<Scalar>(x, y), highHalf: SIMD2<Scalar>(z, w))
    }

    init(x: Scalar, y: Scalar, z: Scalar, w: Scalar) { self.init(x, y, z, w) }
    init(_ xyz: SIMD3<Scalar>, _ w: Scalar) { self.init(xyz.x, xyz.y, xyz.z, w) }

    @_transparent var x: Scalar { get { lowHalf.x } set { lowHalf.x = newValue } }
    @_transparent var y: Scalar { get { lowHalf.y } set { lowHalf.y = newValue } }
    @_transparent var z: Scalar { get { highHalf.x } set { highHalf.x = newValue } }
    @_transparent var w: Scalar { get { highHalf.y } set { highHalf.y = newValue } }
}

extension SIMD8 {
    init(_ a: Scalar, _ b: Scalar, _ c: Scalar, _ d: Scalar, _ e: Scalar, _ f: Scalar, _ g: Scalar, _ h: Scalar) {
        self.init(lowHalf: SIMD4<Scalar>(a, b, c, d), highHalf: SIMD4<Scalar>(e, f, g, h))
    }
}

extension SIMD16 {
    init(
        _ a: Scalar, _ b: Scalar, _ c: Scalar, _ d: Scalar, _ e: Scalar, _ f: Scalar, _ g: Scalar, _ h: Scalar,
        _ i: Scalar, _ j: Scalar, _ k: Scalar, _ l: Scalar, _ m: Scalar, _ n: Scalar, _ o: Scalar, _ p: Scalar
    ) {
        self.init(lowHalf: SIMD8<Scalar>(a, b, c, d, e, f, g, h), highHalf: SIMD8<Scalar>(i, j, k, l, m, n, o, p))
    }
}

extension _HalvedSIMD {
    /// Stands for the initializers that take 32 or 64 arguments.
    @_disfavoredOverload init(_ first: Scalar, _ second: Scalar, _ rest: Scalar...) {
        self.init([first, second] + rest)
    }
}
