protocol Blank { init() }
struct Defaults: Blank { var size = 1; lazy var area = size * size; var note: String? }
var given = Defaults(size: 3, area: 5), computed = Defaults(size: 3)
let makers: [() -> any Blank] = [Defaults.init]
print(given.area, computed.area, makers[0]() is Defaults)

struct Natural {
    let value: Int
    init?(_ value: Int) { if value < 0 { return nil }; self.value = value }
    init() { self.init(1)! }
}
class Checked { init?(level: Int) { if level < 0 { return nil } } }
final class Trusted: Checked { override init(level: Int) { super.init(level: abs(level))! } }
print(Natural(), Trusted(level: -1))

struct Capped {
    var value = 0 { didSet { value = min(value, 3) } }
    init() {
        value = 5
        defer { value = 9 }
        print("direct", value)
    }
}
class Counter { var count = 0 }
final class Eager: Counter {
    override var count: Int { didSet { print("count", count); if count < 3 { count += 1 } } }
    override init() { super.init(); count = 2 }
}
print(Capped().value, Eager().count)

class Total {
    var sum: Int
    init(sum: Int = 3) { self.sum = sum }
    init<S: Sequence>(of values: S) where S.Element == Int { sum = values.reduce(0, +) }
}
class Tagged<Tag>: Total { var tag: Tag? }
print(Tagged<String>().sum, Tagged<Int>(of: 1...4).sum)

struct Negative: Error {}
final class Strict {
    let level: Int
    init(_ level: Int) throws { if level < 0 { throw Negative() }; self.level = level }
    convenience init?(lenient level: Int) { try? self.init(level) }
}
print(Strict(lenient: -1)?.level as Any, Strict(lenient: 2)?.level as Any)
