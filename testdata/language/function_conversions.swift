class Shape { var name: String { "shape" } }
final class Circle: Shape { override var name: String { "circle" } }
struct Oops: Error {}
func describe(_ value: Any) -> Circle { print("given", value); return Circle() }
let narrowed: (Int) -> Shape? = describe
let throwing: (String) throws -> Any = describe
print(narrowed(1)!.name, (try throwing("s") as! Shape).name)
func run(_ body: () throws -> Int?) -> Int { ((try? body()) ?? nil) ?? -1 }
let plain: () -> Int = { 4 }
print(run(plain), run { throw Oops() }, run { nil })
let operations: [(Int, Int) -> Int] = [(+), (*), max, { a, _ in -a }]
print(operations.map { $0(3, 4) })
let optional: ((Int) -> Int)? = { $0 + 1 }
let converted: ((Int) -> Int?)? = optional
print(converted?(1) as Any)
let stored: Any = plain
print((stored as? () -> Int)?() as Any, stored is () -> String)
struct Greeter { let greeting: String; func greet(_ name: String) -> String { greeting + name } }
let bound = Greeter(greeting: "hi ").greet, unbound = Greeter.greet, make = Greeter.init
print(bound("a"), unbound(make("yo "))("b"))
