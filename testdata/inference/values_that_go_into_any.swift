let missing: Int? = nil
let present: Int? = 4
let label = "unknown"
print(missing ?? "none", present ?? "none", missing ?? label)
print(Int("7") ?? "not a number")

let nested: [String: Int?] = ["set": nil]
print(nested["set"] ?? 1 as Any, nested["unset"] ?? 1 as Any)

func either<T>(_ first: T, _ second: T) -> T { second }
let mixed: Any = either(1, "two")
print(mixed)

func kind<T>(_ value: T) -> String { "plain" }
func kind<T>(_ value: T?) -> String { "optional" }
print(kind(1), kind(present))

func each(_ steps: ((Int) -> Int)...) -> Int { steps.reduce(0) { $1($0) } }
print(each { $0 + 5 })

let row = [1, 2]
let rows = [row, row.reversed()]
class Pet {}
class Cat: Pet {}
class Dog: Pet {}
let pets = [[Cat()], [Dog()]]
print(rows, type(of: pets), [row, label])
print(row.isEmpty ? nil : label)
