struct Empty: Error {}

@tailrec
func power(_ base: Int, _ exponent: Int) -> Int {
    exponent == 0 ? 1 : base * power(base, exponent - 1)
}

@tailrec
func countdown(_ n: Int) {
    defer { print("leaving", n) }
    if n > 0 { countdown(n - 1) }
}

@tailrec
func drain(_ n: Int) throws -> Int {
    if n == 0 { throw Empty() }
    do { return try drain(n - 1) } catch { return n }
}

@tailrec
func lend(_ n: Int, _ total: inout Int) -> Int {
    var mine = total + n
    return n == 0 ? mine : lend(n - 1, &mine)
}

@tailrec
func isEven(_ n: Int) -> Bool { n == 0 || isOdd(n - 1) }
func isOdd(_ n: Int) -> Bool { n != 0 && isEven(n - 1) }
