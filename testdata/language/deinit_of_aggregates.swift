final class Leaf { let id: Int; init(_ id: Int) { self.id = id }; deinit { print("leaf", id) } }
class Base { let a = Leaf(1); var b: Leaf? = Leaf(2); deinit { print("base", a.id) } }
class Middle: Base { let c = Leaf(3) }
final class Top: Middle { var d = [Leaf(4), Leaf(5)]; deinit { d.removeLast(); b = nil; print("top") } }
struct Both { var left: Leaf; var right: Leaf }
enum Choice { case one(Leaf), both(Both), nothing }
protocol Anything {}
extension Both: Anything {}
func demo() {
    var object: Base? = Top()
    object = nil
    var both = Both(left: Leaf(6), right: Leaf(7))
    both.left = Leaf(8)
    var choice = Choice.both(both)
    both = Both(left: Leaf(9), right: Leaf(10))
    print("replaced")
    choice = .nothing
    var erased: any Anything = Both(left: Leaf(11), right: Leaf(12))
    erased = both
    print("end", object == nil, choice, erased is Both)
}
demo()
