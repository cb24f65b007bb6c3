struct Empty {}
struct Point { let x: Int; var y: Double? }
enum Token { case plain, one(Int), named(value: String), pair(Int, text: String), nested(Point) }
indirect enum Tree<T> { case leaf, node(Tree, T, Tree) }
final class Object {}
struct Custom: CustomStringConvertible, CustomDebugStringConvertible {
    var description: String { "custom" }
    var debugDescription: String { "debug" }
}
struct Wrapper<T> { var value: T; let pair = (a: 1, "b"); private var custom = Custom(); init(_ value: T) { self.value = value } }
enum Outer { enum Inner { case deep } }
print(Empty(), Point(x: 1, y: nil), Object(), (), (1, (2, "x")))
print(Token.plain, Token.one(1), Token.named(value: "v"), Token.pair(1, text: "t"), Token.nested(Point(x: 0, y: 1)))
print([Token.plain, .one(2)], Tree.node(.leaf, "a", .leaf), Outer.Inner.deep, [Outer.Inner.deep])
print(Wrapper(Custom()), Wrapper<Any>([1, nil] as [Int?]), Custom(), [Custom()], Optional(Custom()) as Any)
debugPrint(Point(x: 1, y: 2), Token.plain, "q\"")
