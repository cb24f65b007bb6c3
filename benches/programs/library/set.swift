// Making sets, and their algebra.
// args: 16 1000000
// timed: each argument

func run(size: Int, rounds: Int) -> Int {
    let numbers = (0..<size).map { $0 &* 2_654_435_761 % 1_000_003 }
    var total = 0
    for round in 0..<rounds {
        let first = Set(numbers)
        let second = Set(numbers.map { ($0 & 1) == 0 ? $0 : $0 &+ 2_000_000 &+ round })
        total &+= first.union(second).count
        total &+= first.intersection(second).count
        total &+= first.subtracting(second).count
        if first.isSubset(of: second) { total &+= 1 }
    }
    return total
}

for size in CommandLine.arguments.dropFirst().map({ Int($0)! }) {
    print(run(size: size, rounds: 2_000_000 / size))
}
