// Chains of lazy views, read by reduce, by a loop and as a collection.
// args: 16 1000000
// timed: each argument

func run(size: Int, rounds: Int) -> Int {
    let numbers = (0..<size).map { $0 &* 2_654_435_761 % 1_000_003 }
    var total = 0
    for round in 0..<rounds {
        total &+= numbers.lazy.map { $0 &* round }.map { $0 >> 1 }.filter { $0 % 3 == 0 }.reduce(0, &+)
        for half in numbers.lazy.compactMap({ $0 & 1 == 0 ? $0 / 2 : nil }).prefix(size / 4) { total &+= half }
        total &+= numbers.lazy.drop { $0 < round % 1000 }.filter { $0 & 3 == 0 }.count
        total &+= (0..<size / 8).lazy.flatMap { $0..<$0 + 4 }.reduce(round, &+)
    }
    return total
}

for size in CommandLine.arguments.dropFirst().map({ Int($0)! }) {
    print(run(size: size, rounds: 120_000_000 / size))
}
