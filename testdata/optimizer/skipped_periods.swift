// Loops whose choices repeat, at lengths on both sides of where periods are skipped, and from negative starts.

@inline(never) func multiples(_ low: Int, _ high: Int) -> Int {
    var sum = 0
    for n in low..<high where n % 3 == 0 || n % 5 == 0 { sum += n }
    return sum
}

@inline(never) func mixed(_ high: Int, _ factor: Int) -> (Int, Int, Int) {
    var thirds = 0, odd = 0, alternating = 0
    for n in 0...high {
        thirds += n / 3 * n
        if n * factor % 2 == 1 { odd += 1 }
        alternating += n & 1 == 0 ? n : -n
    }
    return (thirds, odd, alternating)
}

@inline(never) func wraps(_ rounds: Int) -> UInt8 {
    var total: UInt8 = 7
    for n in 0..<rounds where n % 7 == 2 { total &+= 201 }
    return total
}

func isEven(_ n: Int) -> Bool { n == 0 ? true : isOdd(n - 1) }
func isOdd(_ n: Int) -> Bool { n == 0 ? false : isEven(n - 1) }

print((70..<90).map { multiples(1, $0) })
print([1000, 1001, 123_456].map { multiples(4, $0) }, multiples(-500, 777))
for (high, factor) in [(5, 3), (99, 3), (1000, 4), (20_001, -7), (20_002, 7)] { print(mixed(high, factor)) }
print([0, 46, 47, 48, 49, 1000, 99_999].map(wraps))
print((30..<44).map(isEven), isEven(10_001), isOdd(10_001))
