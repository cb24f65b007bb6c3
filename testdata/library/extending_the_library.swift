extension Array where Element: Comparable {
    mutating func siftDown(_ i: Index) {
        guard let child = [2 * i + 1, 2 * i + 2].filter(indices.contains).min(by: { self[$0] < self[$1] }), self[child] < self[i] else { return }
        swapAt(i, child)
        siftDown(child)
    }
}
extension Collection {
    subscript(safe i: Index) -> Element? { indices.contains(i) ? self[i] : nil }
    var pairs: Zip2Sequence<Self, SubSequence> { zip(self, dropFirst()) }
}
extension RandomAccessCollection {
    func partitionPoint(_ test: (Element) -> Bool) -> Index {
        var (low, n) = (startIndex, count)
        while n > 0 {
            let mid = index(low, offsetBy: n / 2)
            if test(self[mid]) { n /= 2 } else { low = index(after: mid); n -= n / 2 + 1 }
        }
        return low
    }
}
extension MutableCollection where Self: BidirectionalCollection, Element: Comparable {
    mutating func nextPermutation() -> Bool {
        guard let i = indices.dropLast().last(where: { self[$0] < self[index(after: $0)] }) else { return false }
        swapAt(i, indices.last { self[$0] > self[i] }!)
        self[index(after: i)...].reverse()
        return true
    }
}
extension Sequence where Element: Hashable {
    var histogram: [Element: Int] { reduce(into: [:]) { $0[$1, default: 0] += 1 } }
    func uniqued() -> [Element] { var seen = Set<Element>(); return filter { seen.insert($0).inserted } }
}
extension Sequence where Iterator.Element == Int { var total: Int { reduce(0, +) } }
extension RangeReplaceableCollection {
    func rotated(_ n: Int) -> Self { Self(dropFirst(n) + prefix(n)) }
    static func * (lhs: Self, rhs: Int) -> Self { Self(repeatElement(lhs, count: rhs).joined()) }
}
extension Dictionary where Value: Hashable { var inverted: [Value: Key] { .init(uniqueKeysWithValues: map { ($1, $0) }) } }
extension Comparable { func clamped(to limits: ClosedRange<Self>) -> Self { min(max(self, limits.lowerBound), limits.upperBound) } }
extension Range where Bound == Int { var middle: Int { lowerBound + count / 2 } }
extension ClosedRange where Bound: FixedWidthInteger { var sum: Bound { (lowerBound + upperBound) * (upperBound - lowerBound + 1) / 2 } }
extension Optional where Wrapped: Collection { var isBlank: Bool { self?.isEmpty ?? true } }
extension BinaryInteger { var isOdd: Bool { !isMultiple(of: 2) } }
extension FloatingPoint { var radians: Self { self * .pi / 180 } }
extension Double { func rounded(places: Int) -> Double { let k = (0..<places).reduce(1.0) { a, _ in a * 10 }; return (self * k).rounded() / k } }
extension Int { var digits: [Int] { sequence(first: self) { $0 > 9 ? $0 / 10 : nil }.map { $0 % 10 }.reversed() } }
extension Array { func chunked(_ n: Int) -> [[Element]] { stride(from: 0, to: count, by: n).map { Array(self[$0..<Swift.min($0 + n, count)]) } } }
extension Array: Comparable where Element: Comparable { public static func < (a: Self, b: Self) -> Bool { a.lexicographicallyPrecedes(b) } }
extension Set { static func | (a: Set, b: Set) -> Set { a.union(b) } }
extension CaseIterable where Self: Equatable, AllCases.Index == Int {
    var next: Self { Self.allCases[(Self.allCases.firstIndex(of: self)! + 1) % Self.allCases.count] }
}
enum Way: CaseIterable, Comparable { case up, down }

var heap = [9, 2, 5, 3], order = [1, 3, 2]
heap.siftDown(0)
print(heap, heap[safe: 4] as Any, "abc".pairs.map { "\($0)\($1)" }, (0..<100).partitionPoint { $0 * $0 > 50 }, order.nextPermutation(), order)
print("hello".histogram["l"]!, [3, 1, 3].uniqued(), (1...4).total, "abcd".rotated(1), [1, 2] * 2, ["a": 1].inverted, 7.clamped(to: 0...5))
print((2..<8).middle, (1...10).sum, String?.none.isBlank, 3.isOdd, 90.0.radians, 3.14159.rounded(places: 2), 907.digits, heap.chunked(3))
print([[2], [1, 5], [1]].sorted(), (Set([1]) | [2]).sorted(), Way.down.next, Way.allCases.max()!)
