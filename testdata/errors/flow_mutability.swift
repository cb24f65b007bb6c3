struct Point {
    var x = 0
    let id = 1
    let tag: Int
    private(set) var moves = 0
    lazy var label = "p"
    var length: Int { x }
    subscript(i: Int) -> Int { x }
    init() { tag = 1; id = 2 }
    func shift() { x += 1 }
    mutating func reset() { tag = 0 }
}
final class Box { var point = Point(); let fixed = Point() }
func make() -> [Int] { [] }
func change(count: Int, list: [Int]?) {
    let origin = Point()
    var moving = Point()
    origin.x = 1
    print(origin.label)
    moving.length = 2
    moving[0] = 3
    moving.moves += 1
    count -= 1
    list?.append(1)
    make().append(1)
    for i in 0..<3 { i = 0 }
    let box = Box()
    box.point.x = 1
    box.fixed.x = 1
    (moving.x, box.fixed) = (1, moving)
}
