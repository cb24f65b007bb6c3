// Counting, grouping, looking up and removing by key.
// args: 16 1000000
// timed: each argument

func run(size: Int, rounds: Int) -> Int {
    let numbers = (0..<size).map { $0 &* 2_654_435_761 % 1_000_003 }
    var total = 0
    for round in 0..<rounds {
        var counts: [Int: Int] = [:]
        var groups: [Int: [Int]] = [:]
        for number in numbers {
            counts[number ^ round, default: 0] += 1
            let key = number % (size / 4)
            if groups[key] == nil { groups[key] = [number] } else { groups[key]!.append(number) }
        }
        for number in numbers {
            counts[number ^ round]! += 1
            total &+= counts[number] ?? 0
        }
        for number in numbers { total &+= counts.removeValue(forKey: number ^ round) ?? 0 }
        total &+= groups.count
    }
    return total
}

for size in CommandLine.arguments.dropFirst().map({ Int($0)! }) {
    print(run(size: size, rounds: 1_000_000 / size))
}
