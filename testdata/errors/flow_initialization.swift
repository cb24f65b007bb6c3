func locals(flag: Bool) {
    let fee: Int
    if flag { fee = 5 }
    print(fee)
    let twice: Int
    if flag { twice = 1 }
    twice = 2
    let looped: Int
    for i in 0..<3 { looped = i }
    var pair: (Int, Int)
    pair.0 = 1
    print(pair)
    var list: [Int]
    list.append(1)
    var captured: Int
    let show = { print(captured) }
    captured = 1
    show()
}
func early() {
    func show() { print(late) }
    show()
    let late = 1
}
struct Size {
    let width: Int, height: Int
    func area() -> Int { width * height }
    init(side: Int) {
        width = side
        height = area()
    }
    init(flag: Bool) {
        width = 1
        if flag { return }
        height = 1
    }
    init() { print(area()); self.init(side: 1) }
}
enum Sign {
    case plus, minus
    init(_ n: Int) { if n > 0 { self = .plus } }
}
class Base { var size: Int; init(size: Int) { self.size = size } }
class Derived: Base {
    let name: String
    init(first: String) { super.init(size: 1); name = first }
    init(second: String) { name = second; size = 2; super.init(size: 1) }
    init(third: String) { name = third; super.init(size: 1); super.init(size: 2) }
    init(fourth: String) { name = fourth }
}
