func traps(n: Int) {
    print(Int.max + 1)
    let zero = 0
    print(n / zero)
    var small: UInt8 = 250
    small += 5
    small += 1
}
func quotient() -> Int { Int.min / -1 }
func fine(n: Int) {
    var divisor = 0
    for i in 0..<n { if i > 0 { print(n / divisor) }; divisor += 1 }
    if false { print(1 / 0) }
    print(Int.max &+ 1, 1.0 / 0)
}
