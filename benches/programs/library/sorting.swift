// Sorting integers, and pairs by a comparison.
// args: 16 1000000
// timed: each argument

func run(size: Int, rounds: Int) -> Int {
    let numbers = (0..<size).map { $0 &* 2_654_435_761 % 1_000_003 }
    var total = 0
    for round in 0..<rounds {
        total &+= numbers.map { $0 ^ round }.sorted()[size / 2]
        let pairs = numbers.enumerated().map { (key: ($1 ^ round) % 1000, position: $0) }
        total &+= pairs.sorted { $0.key > $1.key }[size / 2].position
    }
    return total
}

for size in CommandLine.arguments.dropFirst().map({ Int($0)! }) {
    let depth = Int.bitWidth - size.leadingZeroBitCount
    print(run(size: size, rounds: 80_000_000 / (size * depth)))
}
