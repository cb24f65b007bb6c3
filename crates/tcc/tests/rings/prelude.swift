// Each type can be made from a number below 1,000,003, and read back as a number.

struct Pair { var low: Int32, high: Double }
struct Wide { var a, b, c, d, e, f, g, h, i: Int }
struct Mixed { var box: Box, flag: Bool, items: [Int] }
indirect enum Tree { case leaf(Int), fork(Tree, Tree) }
struct Stop: Error { let value: Int }

final class Box {
    let value: Int
    init(_ value: Int) { self.value = value }
}

func wide(_ x: Int) -> Wide { Wide(a: x, b: 1, c: 2, d: 3, e: x + 4, f: 5, g: 6, h: 7, i: x + 8) }
func read(_ w: Wide) -> Int { w.a + w.b + w.c + w.d + w.e + w.f + w.g + w.h + w.i }

func read(_ tree: Tree) -> Int {
    switch tree {
    case let .leaf(x): return x
    case let .fork(left, right): return read(left) + read(right)
    }
}
