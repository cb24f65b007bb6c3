final class Tracked: CustomStringConvertible {
    static var alive = 0
    let id: Int
    init(_ id: Int) { self.id = id; Tracked.alive += 1 }
    deinit { Tracked.alive -= 1 }
    var description: String { "t\(id)" }
}
func exercise() {
    var a = (0..<6).map(Tracked.init)
    let before = a
    a.swapAt(0, 5)
    a.swapAt(2, 2)
    a.insert(Tracked(6), at: 3)
    a[1] = Tracked(7)
    a.replaceSubrange(1...2, with: [Tracked(8)])
    a.insert(contentsOf: before[..<2], at: a.endIndex)
    print(a, before, Tracked.alive)
    a += a
    a.removeSubrange(2..<9)
    a.removeAll { $0.id == 0 }
    a.reverse()
    print(a.removeFirst(), a.removeLast(), a.remove(at: 1), a.popLast() as Any, a, Tracked.alive)
    a[0..<1] = before[3...]
    a.removeLast(1)
    a.removeFirst(1)
    print(a, Tracked.alive)
    let capacity = a.capacity
    a.removeAll(keepingCapacity: true)
    print(a.capacity == capacity, a.first as Any, Tracked.alive)
}
exercise()
print(Tracked.alive)
var grid = Array(repeating: Array(repeating: 0, count: 2), count: 2)
let copy = grid
grid[0][1] += 5
grid[1].append(9)
print(grid, copy, grid == copy, [1] + (2...3) + [4, 5].dropLast(), Set([[1, 2], [1, 2], [2, 1]]).count)
var large: [Int] = []
for i in 0..<100_000 { large.append(i) }
large.reserveCapacity(300_000)
print(large.capacity >= 300_000, large.reduce(0, +), Array<Int>(unsafeUninitializedCapacity: 4) { p, n in p[0] = 7; n = 1 })
