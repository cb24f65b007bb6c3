var state: UInt64 = 1
func next(_ limit: Int) -> Int {
    state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
    return Int(state >> 33) % limit
}
func isOrdered<T: Comparable>(_ values: [T]) -> Bool { zip(values, values.dropFirst()).allSatisfy { $0 <= $1 } }
struct Stop: Error {}
for count in [0, 1, 2, 3, 7, 13, 33, 100, 1000, 5001] {
    let keyed = (0..<count).map { (key: next(20), order: $0) }
    let stable = isOrdered(keyed.sorted { $0.key < $1.key }.map { $0.key * count + $0.order })
    let wide = (0..<count).map { _ in (next(2_000_001) - 1_000_000) << next(40) }
    let bytes = wide.map { Int8(truncatingIfNeeded: $0) }, unsigned = wide.map { UInt(bitPattern: $0) }
    let integers = wide.sorted() == wide.sorted { $0 < $1 } && isOrdered(bytes.sorted()) && unsigned.sorted() == unsigned.sorted { $0 < $1 }
    let shaped = isOrdered(Array((0..<count).reversed()).sorted()) && isOrdered((0..<count).map { $0 % 50 }.sorted())

    // Neither a comparison that lies nor one that throws may lose an element.
    let words = (0..<count).map { "a string that is too long to be small \($0)" }
    var (confused, interrupted, plain, budget) = (words, Array(words.reversed()), wide, count * 3)
    confused.sort { _, _ in next(2) == 0 }
    plain.sort { _, _ in next(2) == 0 }
    var cut = wide
    try? interrupted.sort { budget -= 1; if budget < 0 { throw Stop() }; return $0 < $1 }
    budget = count * 3
    try? cut.sort { budget -= 1; if budget < 0 { throw Stop() }; return $0 < $1 }
    let kept = Set(confused) == Set(words) && Set(interrupted) == Set(words) && plain.sorted() == wide.sorted() && cut.sorted() == wide.sorted()
    print(count, stable, integers, shaped, kept)
}
var values = [30, 40, 20, 30, 30, 60, 10]
print(values.partition { $0 > 30 }, values, [2.5, -1, 0].sorted(), "swift".sorted(by: >))

// Runs that rise and fall, of every proportion, with equal keys that must keep their order.
var disordered = 0
for size in [13, 14, 40, 301] {
    for cut in stride(from: 0, through: size, by: 1 + size / 20) {
        for shape in 0..<8 {
            let keys = (0..<size).map { i -> Int in
                let falls = (i < cut ? shape & 1 : shape & 2) != 0
                return (falls ? size - i : i < cut ? i : i - cut) / (shape & 4 == 0 ? 1 : 2)
            }
            let order = keys.indices.sorted { keys[$0] < keys[$1] }
            let isStable = zip(order, order.dropFirst()).allSatisfy { (keys[$0], $0) < (keys[$1], $1) }
            if !isStable || order.map({ keys[$0] }) != keys.sorted() { disordered += 1 }
        }
    }
}
print(disordered)

// Integers in a narrow range and in a wide one, in few runs and in many, by every method.
for (step, modulus, offset) in [(1, 400, 0), (7, 31, Int.max - 30), (379, 997, Int.min), (9973, 1 << 40, -5), (77_777, 1 << 20, 0)] {
    let values = (0..<1500).map { $0 * step % modulus + offset }
    let merged = values.enumerated().sorted { $0.element < $1.element }
    let isStable = zip(merged, merged.dropFirst()).allSatisfy { ($0.element, $0.offset) < ($1.element, $1.offset) }
    print(isStable, merged.map(\.element) == values.sorted(), values.sorted()[700])
}
