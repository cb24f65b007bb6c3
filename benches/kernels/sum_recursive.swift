func sum(_ n: Int) -> Int {
    if n == 0 { return 0 }
    return n + sum(n - 1)
}

@inline(never) func work(_ n: Int) -> Int { sum(n) }
