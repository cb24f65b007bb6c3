func sum(_ n: Int, _ total: Int) -> Int {
    if n == 0 { return total }
    return sum(n - 1, total + n)
}

@inline(never) func work(_ n: Int) -> Int { sum(n, 0) }
