let closed = 3...9, open = -2..<4
print(closed.count, closed.first!, closed.last!, Array(closed.dropFirst(2).dropLast()), closed[closed.index(closed.startIndex, offsetBy: 4)])
print(closed.distance(from: closed.endIndex, to: closed.startIndex), closed.firstIndex(of: 10) == nil, closed.reversed().map { $0 * 2 })
print(open.prefix(2), open.suffix(9), open.dropLast(), open.split(separator: 0), open.firstIndex(of: 3)!, open.indices, open[0...1])
print(Array(UInt8(253)...255), (Int8.min...Int8.max).count, ClosedRange(open), Set([1..<2, 1..<2, 1..<3]).count, (1...2).hashValue == (1...2).hashValue)
var shrinking = 0..<10
shrinking.removeFirst(2)
print(shrinking.popFirst()!, shrinking.popLast()!, shrinking.removeLast(), shrinking)
let letters = ["a", "b", "c", "d"]
print((1...).relative(to: letters), (...2).relative(to: letters), (..<2).relative(to: letters), letters[...], letters[2...], letters[..<1])
print((0..<5).overlaps(5...6), (0...5).overlaps(5..<6), (2..<2).overlaps(0...9), (0..<5).clamped(to: 7..<9), zip(5..., letters).map { "\($0)\($1)" })
let old: CountableRange<Int> = 0..<2
debugPrint(old, "a"..."c", 0.5..<1)
for score in [-1, 0, 50, 100] {
    switch score {
    case ..<0: print("negative")
    case 0..<50: print("low")
    case 100...: print("top")
    default: print("high")
    }
}
