// Bit operations, conversions and rounding.
// args: 16 1000000
// timed: each argument

func run(size: Int, rounds: Int) -> Int {
    let numbers = (0..<size).map { $0 &* 2_654_435_761 % 1_000_003 }
    var total = 0
    for round in 0..<rounds {
        for number in numbers {
            total &+= Int(Double(number &+ round).squareRoot().rounded())
            total &+= (number >> (round & 7)).nonzeroBitCount &+ number.leadingZeroBitCount
            total &+= Int(UInt8(truncatingIfNeeded: number)) &+ Int(Int16(clamping: number &- round))
        }
    }
    return total
}

for size in CommandLine.arguments.dropFirst().map({ Int($0)! }) {
    print(run(size: size, rounds: 40_000_000 / size))
}
