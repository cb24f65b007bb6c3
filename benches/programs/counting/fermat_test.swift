// args: 4600000
// Counts the odd numbers that pass the base-2 Fermat test, using recursive modular powers.

func power(_ base: Int, _ exponent: Int, modulo m: Int) -> Int {
    if exponent == 0 { return 1 }
    let half = power(base, exponent / 2, modulo: m)
    let square = half * half % m
    return exponent.isMultiple(of: 2) ? square : square * base % m
}

let limit = Int(CommandLine.arguments[1])!
var passed = 0
for n in stride(from: 3, through: limit, by: 2) where power(2, n - 1, modulo: n) == 1 {
    passed += 1
}
print(passed)
