// The sum of 1 through n, carried in an accumulator.
func sum(_ n: Int, _ total: Int) -> Int {
    if n == 0 { return total }
    return sum(n - 1, total + n)
}

print(sum(Int(CommandLine.arguments[1])!, 0))
