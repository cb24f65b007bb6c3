class Shape {
    var sides = 0
    var report: () -> Int = { 0 }
    init() {}
    convenience init(sides: Int) { self.init() }
    func watch() { report = { sides } }
    static func make() -> Self { self.init() }
}
class Square: Shape {
    init(size: Int) { super.init(sides: 4) }
}
protocol Named { static var name: String { get } }
func local(count: Int) {
    struct Inner { func read() -> Int { count } }
    print(Named.name, { [weak count] in count }())
}
class Circle: Shape { private override func watch() {} }
