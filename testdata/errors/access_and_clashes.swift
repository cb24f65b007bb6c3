struct Helper {}
public func make() -> Helper { Helper() }
public typealias Alias = Helper
public struct Name: CustomStringConvertible {
    var description: String { "" }
    private struct Parts {}
}
_ = Name.Parts()
struct Counter { private var count = 0 }
_ = Counter(count: 1)

func total() {}
var total = 0
struct Point { var x: Int }
extension Point {
    init(x: Int) { self.x = x }
    init(text: String) { x = 0 }
    init?(text: String) { return nil }
}
class Shape {
    init() {}
    convenience init(sides: Int) { self.init() }
    required convenience init(name: String) { self.init() }
}
class Square: Shape {
    init(side: Int) { super.init() }
    override convenience init(sides: Int) { self.init(side: 1) }
}
@available(*, unavailable) func retired() {}
retired()
