protocol Shape {}
struct Circle: Shape { let radius: Float }
enum Outer { struct Inner<T> { let value: T }; enum Mode: Int { case on = 1 } }
indirect enum Tree<T> { case leaf, node(Tree, value: T, Tree) }
enum Wrapped { case pair((Int, String)), maybe(Int?), list([Outer.Mode]) }
class Animal: CustomStringConvertible { var description: String { "animal" } }
class Dog: Animal { override var description: String { "dog" } }
class Silent<T> {}
struct Flags: OptionSet { let rawValue: UInt8 }
enum Failure: Error { case code(Int) }

let shapes: [Shape] = [Circle(radius: 0.1)]
let pets: [Animal] = [Animal(), Dog()]
print(shapes, shapes[0], pets, pets[1], Silent<Int>(), [Silent<[String]>()])
print(Outer.Inner(value: Outer.Mode.on), [Outer.Inner(value: 1...2)], Outer.Mode(rawValue: 1) as Any)
print(Tree.node(.leaf, value: "x", .node(.leaf, value: "y", .leaf)))
print(Wrapped.pair((1, "a")), Wrapped.maybe(nil), Wrapped.list([.on]), Flags(rawValue: 5))
let nested: Int?? = .some(nil), anything: Any = Optional("s") as Any, error: Error = Failure.code(7)
print(nested as Any, anything, [anything], error, [error], Result<Int, Failure>.failure(.code(1)))
print(Int.self, [Circle.self], type(of: pets[1]), type(of: shapes), String(reflecting: Outer.Inner<Int>.self))
print([1, 2, 3][1...], [[1, 2, 3][1...]], 0..<2, [0..<2], [1, 2].reversed() as ReversedCollection, ["k": (1, x: 2.0)])
print(String(describing: Optional(Circle(radius: 1))), String(reflecting: "q"), String(reflecting: Outer.Mode.on))
