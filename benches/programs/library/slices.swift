// Taking slices apart from both ends.
// args: 16 1000000
// timed: each argument

func run(size: Int, rounds: Int) -> Int {
    let numbers = (0..<size).map { $0 &* 2_654_435_761 % 1_000_003 }
    var total = 0
    for round in 0..<rounds {
        var rest = numbers.dropLast(round & 3)
        while rest.count > 2 {
            total &+= rest.first! &+ rest.suffix(2).reduce(0, &+)
            rest = rest.dropFirst()
            total &+= rest.prefix(3).max()! &+ rest.removeLast()
        }
    }
    return total
}

for size in CommandLine.arguments.dropFirst().map({ Int($0)! }) {
    print(run(size: size, rounds: 20_000_000 / size))
}
