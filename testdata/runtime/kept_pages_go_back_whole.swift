// heap: unchecked
// max-memory: 40
// A large block is freed, middling ones take some of its pages' place, and the rest serves the next large block.
@inline(never) func total(count: Int) -> Int { [Int](repeating: 1, count: count).reduce(0, +) }

var rows: [[Int]] = []
for round in 1...6 {
    print(total(count: 2_000_000))
    for row in 0..<300 { rows.append([Int](repeating: row, count: 1000 + round)) }
    print(total(count: 100_000), rows.reduce(0) { $0 + $1[1000] })
}
