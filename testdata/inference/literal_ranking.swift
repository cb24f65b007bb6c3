// levels: -Onone
// Literals choose among overloads, and default inside Any.
do {
    func a(_ x: Double) -> String { "d" }
    func a(_ x: Any) -> String { "any" }
    func b(_ x: Int?) -> String { "o" }
    func b<T>(_ x: T) -> String { "t" }
    func c(_ x: [Int]) -> String { "a" }
    func c(_ x: Set<Int>) -> String { "s" }
    func d(_ x: Character) -> String { "c" }
    func d(_ x: String) -> String { "s" }
    func e(_ x: UInt8) -> String { "u" }
    func e(_ x: Any) -> String { "any" }
    print(a(1 / 2.0), a(1), b(1), b(nil), b(Optional(1)), c([1]), d("a"), e(1))
}

do {
    let b = false
    print(b ? 1.5 : 2, 0, 0, 0)
    let x: Any = b ? 1.5 : 2
    print(x)
    let y: [Any] = [b ? 1 : 2.5, [1, 2.5], 7 / 2]
    print(y, [], [:], 0)
}
