// The square is still to be taken when the call returns.
func power(_ base: Int, _ exponent: Int) -> Int {
    if exponent == 0 { return 1 }
    let half = power(base, exponent / 2)
    return half * half * (exponent % 2 == 0 ? 1 : base)
}

print(power(3, Int(CommandLine.arguments[1])!))
