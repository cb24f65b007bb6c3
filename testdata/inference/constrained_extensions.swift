// levels: -Onone
// Extensions of Array and Sequence with conditions.
extension Array where Element: BinaryInteger {
    var mean: Double { isEmpty ? 0 : Double(reduce(0, +)) / Double(count) }
}
extension Array where Element: Comparable {
    func top(_ n: Int) -> [Element] { Array(sorted(by: >).prefix(n)) }
    var span: (Element, Element)? {
        guard let a = self.min(), let b = self.max() else { return nil }
        return (a, b)
    }
}
extension Sequence where Element: Hashable {
    func uniq() -> [Element] {
        var s = Set<Element>()
        return filter { s.insert($0).inserted }
    }
}
print([1, 2].mean, [1, 3, 2].top(2), [2, 1].span!, "aab".uniq())
