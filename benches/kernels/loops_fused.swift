@inline(never) func work(_ n: Int) -> Int {
    var total = 0
    var evens = 0
    (1...n).forEach {
        total += $0
        if $0 % 2 == 0 { evens += 1 }
    }
    return total + evens
}
