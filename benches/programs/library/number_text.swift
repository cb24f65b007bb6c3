// Integers and doubles, to text and back.
// args: 16 1000000
// timed: each argument

func run(size: Int, rounds: Int) -> Int {
    let numbers = (0..<size).map { $0 &* 2_654_435_761 % 1_000_003 }
    var total = 0
    for round in 0..<rounds {
        for number in numbers {
            total &+= Int(String(number &+ round))!
            total &+= Int(Double(String(Double(number) / 8))!)
            total &+= String(number, radix: 2).utf8.count
        }
    }
    return total
}

for size in CommandLine.arguments.dropFirst().map({ Int($0)! }) {
    print(run(size: size, rounds: 1_000_000 / size))
}
