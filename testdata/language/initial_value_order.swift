func note<T>(_ text: String, _ value: T) -> T { print(text); return value }
class Base {
    var a = note("base a", 1)
    let b: Int
    init() { b = note("base b", 2); report() }
    func report() { print("base", a, b) }
}
class Middle: Base {
    var c = note("middle c", 3)
    lazy var d = note("middle d", c + a)
    override func report() { super.report(); print("middle", c) }
}
final class Leaf: Middle {
    let e: Int
    var (f, g) = (6, 7)
    override init() { e = note("leaf e", 5); super.init(); a = d }
    override func report() { super.report(); print("leaf", e, f, g) }
}
let leaf = Leaf()
print(leaf.a, leaf.d)
struct Pair { var x = note("x", 1), y = note("y", 2); var z: Int? }
print(Pair(), Pair(y: 5), Pair(x: 0, y: 0, z: 1))
