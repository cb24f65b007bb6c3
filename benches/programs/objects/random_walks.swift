// args: 6000000
// Walks a particle at random with each of several generators, which share a base class, and with points that are objects.

class Generator {
    var state: UInt64
    init(seed: UInt64) { state = seed }

    func next() -> UInt64 {
        state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
        return state
    }

    final func step() -> Int { Int(next() >> 61) - 3 }
}

final class XorShift: Generator {
    override func next() -> UInt64 {
        state ^= state << 13
        state ^= state >> 7
        state ^= state << 17
        return state
    }
}

final class SplitMix: Generator {
    override func next() -> UInt64 {
        state &+= 0x9e37_79b9_7f4a_7c15
        var z = state
        z = (z ^ (z >> 30)) &* 0xbf58_476d_1ce4_e5b9
        z = (z ^ (z >> 27)) &* 0x94d0_49bb_1331_11eb
        return z ^ (z >> 31)
    }
}

final class Lagged: Generator {
    var history: [UInt64] = []
    var position = 0

    override func next() -> UInt64 {
        while history.count < 55 { history.append(super.next()) }
        position = (position + 1) % 55
        history[position] &+= history[(position + 31) % 55]
        return history[position]
    }
}

final class Shuffled: Generator {
    var pool: [UInt64] = []

    override func next() -> UInt64 {
        while pool.count < 32 { pool.append(super.next()) }
        let slot = Int(super.next() >> 59)
        defer { pool[slot] = super.next() }
        return pool[slot]
    }
}

final class Point {
    let x: Int, y: Int
    init(x: Int, y: Int) {
        self.x = x
        self.y = y
    }

    func moved(by other: Point) -> Point { Point(x: x + other.x, y: y + other.y) }
    var distance: Int { abs(x) + abs(y) }
}

func farthest(steps: Int) -> Int {
    let across: Generator = XorShift(seed: 88_172_645_463_325_252)
    let down: Generator = SplitMix(seed: 1)
    var (x, y, best) = (0, 0, 0)
    for _ in 0..<steps {
        let next = Point(x: x, y: y).moved(by: Point(x: across.step(), y: down.step()))
        (x, y, best) = (next.x, next.y, max(best, next.distance))
    }
    return best
}

let steps = Int(CommandLine.arguments[1])!
print(farthest(steps: steps * 4))
for generator in [Generator(seed: 1), Lagged(seed: 2), Shuffled(seed: 3)] {
    print((0..<steps / 10).reduce(0) { sum, _ in sum + generator.step() })
}
