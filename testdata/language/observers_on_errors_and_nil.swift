// When a change throws, a `didSet` with no old value is skipped for a member, but not for a variable.
struct Failure: Error {}
func change(_ x: inout Int) throws {
    x += 1
    throw Failure()
}

class Object {
    var simple = 0 { didSet { print("object") } }
    var full = 0 { didSet { print("full", oldValue) } }
    var list: [Int]? = nil { didSet { print("list") } }
    var pair = (0, 0) { didSet { print("pair") } }
    static var shared = 0 { didSet { print("class static") } }
}
struct Value {
    var simple = 0 { didSet { print("value") } }
    var announced = 0 { willSet { print("will", newValue) } didSet { print("announced") } }
    static var shared = 0 { didSet { print("struct static") } }
}
var global = 0 { didSet { print("global") } }

let object = Object()
var value = Value()
try? change(&object.simple)
try? change(&object.full)
try? change(&object.pair.0)
try? change(&value.simple)
try? change(&value.announced)
try? change(&Object.shared)
try? change(&Value.shared)
try? change(&global)
func local() {
    var variable = 0 { didSet { print("local") } }
    try? change(&variable)
}
local()
object.list?.append(1)
print(object.simple, object.full, value.simple, value.announced, global)
