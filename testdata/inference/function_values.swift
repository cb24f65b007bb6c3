// levels: -Onone
// Functions, initializers and operators as values.
do {
    let f: (Int) -> (Int) -> Int = { a in { b in a + b } }
    let g = { (x: Int) in x * 2 }
    let h = { $0 + 1 }
    let v = { 5 }()
    let z: Double = { 5 }()
    print(f(1)(2), g(2), h(3), v, z)
}

do {
    enum E: Int {
        case a = 1, b
    }
    let e: E? = .a
    print(
        e == .a, e == .none, [E.a, .b].map { $0.rawValue }, e.map { $0 == .b ? 1 : 0 } ?? 2,
        [1, 5].compactMap(E.init), [1].compactMap(E.init(rawValue:)), [E.a: 1][.a]!
    )
}

do {
    func r<T: LosslessStringConvertible>() -> T { T("12")! }
    func rs<T: LosslessStringConvertible>() -> [T] { [r(), r()] }
    let a: Int = r(), b: [Double] = rs()
    let (c, d): (Int, String) = (r(), r())
    print(a, b, c, d, r() as Int + 1)
}

do {
    func apply<T, U>(_ x: T, _ f: (T) throws -> U) rethrows -> U { try f(x) }
    print(
        apply(1) { $0 + 1 }, apply("a", { $0 + "b" }), apply(2, Double.init), apply([1]) { $0.count },
        apply(-1, abs), apply((1, 2)) { $0 + $1 }, apply(1, -), apply(true, !)
    )
}

do {
    let ops: [String: (Int, Int) -> Int] = ["+": (+), "-": { $0 - $1 }, "m": max, "*": { a, b in a * b }]
    let fs: [(Double) -> Double] = [abs, { $0 * 2 }, { x in x / 2 }]
    print(ops["+"]!(1, 2), ops["m"]?(1, 2) ?? 0, fs.map { $0(-2) }, fs.reduce(1) { $1($0) })
}

do {
    enum Er: Error {
        case a
    }
    func t(_ x: Int) throws -> Int {
        if x < 0 { throw Er.a }
        return x
    }
    let r = Result { try t(1) }
    let f = { try t(2) }
    let q: Result<Int, Er> = .success(1)
    print(
        try? t(-1) ?? 0 as Any, (try? r.get()) ?? 0, try f(), try [1].map(t), q.map { $0 + 1 },
        try t(1) + t(2), "\(try t(3))"
    )
}
