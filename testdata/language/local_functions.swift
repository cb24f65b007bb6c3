func parity(_ n: Int) -> (Bool, Int) {
    var calls = 0
    func isEven(_ n: Int) -> Bool { calls += 1; return n == 0 || isOdd(n - 1) }
    func isOdd(_ n: Int) -> Bool { n != 0 && isEven(n - 1) }
    return (isOdd(n), calls)
}
func permutations<T>(_ items: [T]) -> [[T]] {
    var found: [[T]] = [], current = items
    func place(_ from: Int = 0) {
        func exchange(_ i: Int) { current.swapAt(from, i) }
        if from == current.count { found.append(current); return }
        for i in from..<current.count {
            exchange(i)
            defer { exchange(i) }
            place(from + 1)
        }
    }
    place()
    return found
}
struct Accumulator {
    var total = 0
    mutating func add(all values: [Int], into log: inout [String]) {
        func describe<U>(_ value: U) { log.append("\(value)@\(total)") }
        func add(_ value: Int) { total += value; describe(value); describe([value]) }
        values.forEach(add)
    }
}
var accumulator = Accumulator(), log: [String] = []
accumulator.add(all: [1, 2], into: &log)
print(parity(9), permutations(["a", "b", "c"]).map { $0.joined() }, log)
