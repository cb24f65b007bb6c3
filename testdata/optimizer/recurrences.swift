// Recursions whose calls are merged, specialized or retraced, from their base cases upward.

func choose(_ n: Int, _ k: Int) -> Int { k == 0 || k == n ? 1 : choose(n - 1, k - 1) + choose(n - 1, k) }
print((0...12).map { choose(12, $0) })

func full(_ n: Int) -> Int { n < 2 ? 1 - n : full(n - 2) + 2 * notched(n - 1) }
func notched(_ n: Int) -> Int { n < 2 ? n : full(n - 1) + notched(n - 2) }
print((0...16).map(full))

func common(_ a: [UInt8], _ b: [UInt8], _ i: Int, _ j: Int) -> Int {
    if i == a.count || j == b.count { return 0 }
    if a[i] == b[j] { return 1 + common(a, b, i + 1, j + 1) }
    return max(common(a, b, i + 1, j), common(a, b, i, j + 1))
}
print(["", "n", "tangent", "nineteen"].map { common(Array($0.utf8), Array("intention".utf8), 0, 0) })

enum Money { static let coins = [1, 2, 5, 10] }
func ways(_ amount: Int, _ kinds: Int) -> Int {
    if amount == 0 { return 1 }
    if amount < 0 || kinds == 0 { return 0 }
    return ways(amount, kinds - 1) + ways(amount - Money.coins[kinds - 1], kinds)
}
print([0, 1, 9, 100].map { ways($0, 4) })

func ackermann(_ m: Int, _ n: Int) -> Int {
    m == 0 ? n + 1 : n == 0 ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1))
}
print((0...6).map { ackermann(3, $0) })

func harmonic(_ n: Int) -> Double { n == 0 ? 0 : 1 / Double(n) + harmonic(n - 1) }
print([0, 1, 2, 1000].map(harmonic))

func climb(_ n: Int, by step: Int) -> String {
    if n <= 0 { print("bottom at", n); return "" }
    let below = climb(n - step, by: step)
    print("back at", n)
    return below + String(n)
}
print(climb(7, by: 3))

func total(_ a: [Int], _ i: Int) -> Int { i == a.count ? 0 : a[i] + total(a, i + 1) }
print(total([3, -9, 4], 0), total([.max, 1, -2], 0), total([.min, -1, .max], 0))
