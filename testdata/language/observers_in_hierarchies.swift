class Base {
    var value = 0 {
        willSet { print("base will", newValue) }
        didSet { print("base did", oldValue) }
    }
    var plain = [0]
    var computed: Int { get { value * 2 } set { value = newValue / 2 } }
    static var count = 0 { didSet { print("count", count) } }
    init() { value = 1; Base.count += 1 }
}
class Derived: Base {
    override var value: Int {
        willSet(next) { print("derived will", next) }
        didSet(previous) { print("derived did", previous) }
    }
    override var plain: [Int] { didSet { print("plain", plain) } }
    override var computed: Int { didSet { print("computed was", oldValue) } }
    override init() { super.init(); value = 2 }
}
final class Masked: Derived {
    override var plain: [Int] { get { super.plain + [9] } set { super.plain = newValue.reversed() } }
}
for object in [Base(), Derived(), Masked()] {
    print("--", type(of: object))
    object.value += 1
    object.plain.append(4)
    object.computed = 20
    print(object.value, object.plain)
}
