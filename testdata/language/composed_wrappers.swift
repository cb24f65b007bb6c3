@propertyWrapper struct Outer<Value> {
    var wrappedValue: Value { didSet { print("outer") } }
    var projectedValue: String { "projected" }
}
@propertyWrapper struct Inner<Value> { var wrappedValue: Value { didSet { print("inner") } } }
@propertyWrapper struct Setting<Value> {
    let key: String
    let fallback: Value
    var stored: Value?
    var wrappedValue: Value { get { stored ?? fallback } set { stored = newValue } }
    var projectedValue: Self { self }
}
@propertyWrapper struct Fixed { let wrappedValue: Int }
struct Model {
    @Outer @Inner var count = 1
    @Outer @Inner var name: String
    @Setting(key: "depth", fallback: 1) static var depth: Int
    @Setting(key: "title", fallback: "s") var title
    mutating func reset() { _title.stored = nil }
}
var model = Model(name: "n")
model.count += 1
model.title += "t"
Model.depth += 1
print(model.count, model.name, model.$count, model.title, model.$title.key, Model.depth)
model.reset()
func local() {
    @Fixed var answer = 42
    @Outer @Inner var list = [1]
    list.append(answer)
    print(list, $list, model.title)
}
local()
