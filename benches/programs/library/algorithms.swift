// The eager algorithms of Sequence and Collection.
// args: 16 1000000
// timed: each argument

func run(size: Int, rounds: Int) -> Int {
    let numbers = (0..<size).map { $0 &* 2_654_435_761 % 1_000_003 }
    var total = 0
    for round in 0..<rounds {
        let shifted = numbers.map { $0 &+ round }
        total &+= shifted.filter { $0 & 1 == 0 }.reduce(0, &+)
        total &+= shifted.max()! &+ (shifted.firstIndex(of: round &* 7) ?? 0)
        total &+= zip(shifted, numbers.reversed()).map { $0 ^ $1 }.last!
        total &+= shifted.enumerated().compactMap { $0.element % 3 == 0 ? $0.offset : nil }.count
    }
    return total
}

for size in CommandLine.arguments.dropFirst().map({ Int($0)! }) {
    print(run(size: size, rounds: 20_000_000 / size))
}
