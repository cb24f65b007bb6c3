// A `didSet` that takes no old value is skipped when the change throws, but not when a chain meets `nil`.
struct Failure: Error {}
func change(_ x: inout Int) throws {
    x += 1
    throw Failure()
}

class Object {
    var simple = 0 { didSet { print("simple") } }
    var full = 0 { didSet { print("full", oldValue) } }
    var list: [Int]? = nil { didSet { print("list") } }
}
struct Value {
    var simple = 0 { didSet { print("simple") } }
    var announced = 0 { willSet { print("will", newValue) } didSet { print("announced") } }
}

let object = Object()
var value = Value()
try? change(&object.simple)
try? change(&object.full)
try? change(&value.simple)
try? change(&value.announced)
object.list?.append(1)
print(object.simple, object.full, value.simple, value.announced)
