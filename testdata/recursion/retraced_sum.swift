// args: 100000000
// levels: -O
// max-memory: 20
// swiftc: crashes
// A hundred million levels, in two loops and with no stack.
func total(_ n: Int) -> Int {
    if n == 0 { return 0 }
    return (n + 3 * total(n - 1)) % 1_000_000_007
}

print(total(Int(CommandLine.arguments[1])!))
