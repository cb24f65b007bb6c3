// levels: -Onone
// An associated type inferred from an opaque result.
struct L<T>: Sequence {
    final class N {
        var v: T
        var n: N?
        init(_ v: T) { self.v = v }
    }
    var h: N?
    mutating func push(_ v: T) {
        let n = N(v)
        n.n = h
        h = n
    }
    func makeIterator() -> some IteratorProtocol<T> {
        var c = h
        return AnyIterator {
            defer { c = c?.n }
            return c?.v
        }
    }
}
var l = L<Int>()
l.push(1)
l.push(2)
print(Array(l), l.map { $0 + 1 }, l.max()!)
