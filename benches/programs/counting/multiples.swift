// args: 430000000
// Adds the multiples of 3 or 5 in a range, then folds every seventh number into a checksum.

func run(limit: Int) {
    var sum = 0
    for n in 1..<limit where n % 3 == 0 || n % 5 == 0 {
        sum += n
    }
    let mixed = stride(from: 0, to: limit, by: 7).reduce(0) { $0 + ($1 ^ ($1 >> 3)) % 11 }
    print(sum)
    print(mixed)
}

run(limit: Int(CommandLine.arguments[1])!)
