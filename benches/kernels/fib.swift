func fib(_ n: Int) -> Int {
    n < 2 ? n : fib(n - 1) + fib(n - 2)
}

@inline(never) func work(_ n: Int) -> Int { fib(n) }
