// args: 2100000
// Sums the Liouville function, counting prime factors by recursive trial division.

func primeFactorCount(_ n: Int, from divisor: Int = 2) -> Int {
    if n == 1 { return 0 }
    if divisor * divisor > n { return 1 }
    if n % divisor == 0 { return 1 + primeFactorCount(n / divisor, from: divisor) }
    return primeFactorCount(n, from: divisor == 2 ? 3 : divisor + 2)
}

let limit = Int(CommandLine.arguments[1])!
var sum = 0
var lowest = 0
for n in 1...limit {
    sum += primeFactorCount(n) % 2 == 0 ? 1 : -1
    lowest = min(lowest, sum)
}
print(sum, lowest)
