// The remainder is still to be taken when the call returns.
func factorial(_ n: Int) -> Int {
    if n == 0 { return 1 }
    return factorial(n - 1) * n % 1_000_000_007
}

print(factorial(Int(CommandLine.arguments[1])!))
