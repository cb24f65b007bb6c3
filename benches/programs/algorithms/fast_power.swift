// args: 1000000
// Adds up modular inverses, by a recursive power that is given its modulus as an argument.

func power(_ base: Int, _ exponent: Int, modulo modulus: Int) -> Int {
    if exponent == 0 { return 1 }
    let half = power(base * base % modulus, exponent / 2, modulo: modulus)
    return exponent % 2 == 1 ? half * base % modulus : half
}

var total = 0
for number in 1...Int(CommandLine.arguments[1])! {
    total += power(number, 1_000_000_005, modulo: 1_000_000_007)
}
print(total)
