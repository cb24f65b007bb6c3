// levels: -O
// heap: unchecked
// max-memory: 50
// Each array takes 16 MB, and no more than two are needed at a time.
func shifted(_ values: [Int], by step: Int) -> [Int] { values.map { $0 + step } }

func run(count: Int, rounds: Int) -> Int {
    var raw = [Int]()
    for i in 0..<count { raw.append(i % 1000) }
    var squares = [Int]()
    for value in raw { squares.append(value * value) }
    var sums = [0]
    for value in squares { sums.append(sums[sums.count - 1] + value) }
    for round in 0..<rounds { sums = shifted(shifted(sums, by: round), by: 1) }
    return sums[count]
}

print(run(count: 2_000_000, rounds: 2 + CommandLine.arguments.count))
