for i in (Int.max - 2)...Int.max { print(i) }
for i in UInt8(253)...255 where i != 254 { print(i) }
for i in Int8.min..<(Int8.min + 2) { print(i) }
for _ in 5..<5 { print("never") }
for i in (UInt64.max - 1)...UInt64.max { if i % 2 == 0 { continue }; print(i) }
var items = [1, 2, 3]
for item in items { items.append(item * 10) }
var limit = 3
for i in 0..<limit { limit += i }
print(items, limit)
func sum<S: Sequence>(_ values: S) -> S.Element where S.Element: AdditiveArithmetic {
    var total = S.Element.zero
    for value in values { total += value }
    return total
}
print(sum(1...4), sum(1..<4), sum([1.5, 2]), sum(items[1...]), sum(stride(from: 9, to: 0, by: -4)))
final class Ticker: Sequence, IteratorProtocol {
    var left = 3
    func next() -> Int? { left -= 1; return left >= 0 ? left : nil }
    deinit { print("ticker done") }
}
for tick in Ticker() { print(tick); if tick == 1 { break } }
print("after")
