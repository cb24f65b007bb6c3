// levels: -Onone
// Recursion through closures and array concatenation.
final class Tr {
    var kids: [Character: Tr] = [:]
    var end = false
    func add<S: StringProtocol>(_ w: S) {
        var n = self
        for c in w {
            n = n.kids[c] ?? {
                let t = Tr()
                n.kids[c] = t
                return t
            }()
        }
        n.end = true
    }
    func words(_ p: String = "") -> [String] { (end ? [p] : []) + kids.sorted { $0.key < $1.key }.flatMap { $1.words(p + String($0)) } }
}
let t = Tr()
"ab ac a".split(separator: " ").forEach(t.add)
func perms<T>(_ a: [T]) -> [[T]] { a.isEmpty ? [[]] : a.indices.flatMap { i in perms(Array(a[..<i] + a[(i + 1)...])).map { [a[i]] + $0 } } }
func subs(_ a: [Int]) -> [[Int]] { a.reduce([[]]) { r, x in r + r.map { $0 + [x] } } }
func qs(_ a: [Int]) -> [Int] {
    guard let p = a.first else { return [] }
    return qs(a.filter { $0 < p }) + [p] + qs(a.filter { $0 > p })
}
print(t.words(), perms([1, 2, 3]).count, subs([1, 2]), qs([2, 3, 1]))
