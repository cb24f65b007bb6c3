struct Countdown: Sequence, IteratorProtocol {
    var count: Int
    mutating func next() -> Int? {
        defer { count -= 1 }
        return count > 0 ? count : nil
    }
}
let down = Countdown(count: 9)
print(Array(down.dropFirst(2).prefix(3)), down.dropLast(7), down.suffix(2), down.suffix(0), Array(down.drop { $0 > 3 }), down.prefix { $0 > 7 })
print(down.split(separator: 5), down.split(maxSplits: 1) { $0 % 3 == 0 }, down.reversed(), down.min()!, down.max(by: { $0 % 4 < $1 % 4 })!)
print(down.starts(with: [9, 8]), down.starts(with: 1...), down.elementsEqual((1...9).reversed()), down.lexicographicallyPrecedes([9, 9]), down.count { $0 > 6 })
print(down.compactMap { $0 % 4 == 0 ? "\($0)" : nil }, down.flatMap { repeatElement($0, count: $0 / 8) }, down.reduce(into: "") { $0 += "\($1)" }, down.underestimatedCount)
print(Array(zip(down, "abc")), Array(down.enumerated().prefix(2)), Array(IteratorSequence([1, 2].makeIterator())))
print(Array(sequence(first: 100) { $0 > 1 ? $0 / 3 : nil }))
print(Array(sequence(state: (0, 1)) { (pair: inout (Int, Int)) -> Int? in pair = (pair.1, pair.0 + pair.1); return pair.0 }.prefix(7)))
var pulled = 0
let source = AnyIterator<Int> { pulled += 1; return pulled }
print(Array(source.prefix(3)), pulled, Array(zip([1], source)), pulled, source.first { $0 % 10 == 0 }!)
print(Array(repeatElement("r", count: 2)), Array(CollectionOfOne(1)) + EmptyCollection(), repeatElement(1, count: 2), [1, 2].reversed(), [1].enumerated())
