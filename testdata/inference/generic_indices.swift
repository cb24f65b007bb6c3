// levels: -Onone
// Associated types in collection algorithms.
func sort<C: RandomAccessCollection & MutableCollection>(_ c: inout C) where C.Element: Comparable {
    for i in c.indices.dropFirst() {
        var j = i
        while j > c.startIndex, c[c.index(before: j)] > c[j] {
            c.swapAt(j, c.index(before: j))
            c.formIndex(before: &j)
        }
    }
}
extension RandomAccessCollection where Element: Comparable {
    func lb(_ x: Element) -> Index {
        var (l, h) = (startIndex, endIndex)
        while l < h {
            let m = index(l, offsetBy: distance(from: l, to: h) / 2)
            if self[m] < x { l = index(after: m) } else { h = m }
        }
        return l
    }
}
extension Collection where Index == Int {
    var mid: Element { self[(startIndex + endIndex) / 2] }
}
var a = [3, 1, 2]
sort(&a)
print(a, a.lb(2), (0..<9).lb(4), a[1...].mid)
