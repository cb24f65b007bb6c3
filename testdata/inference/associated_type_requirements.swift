// levels: -Onone
// Same-type requirements, erasure and primary associated types.
protocol St {
    associatedtype T
    func get() -> T
}
struct AnySt<T>: St {
    private let g: () -> T
    init<S: St>(_ s: S) where S.T == T { g = s.get }
    func get() -> T { g() }
}
struct One: St {
    func get() -> Int { 1 }
}
protocol Gr<N> {
    associatedtype N: Hashable
    associatedtype Es: Sequence where Es.Element == N
    func nb(_ n: N) -> Es
}
extension Gr {
    func reach(_ s: N) -> Set<N> {
        var seen: Set = [s], q = [s]
        while let x = q.popLast() { for y in nb(x) where seen.insert(y).inserted { q.append(y) } }
        return seen
    }
}
struct Ln: Gr {
    func nb(_ n: Int) -> Range<Int> { 0..<n }
}
let g: any Gr<Int> = Ln()
print([AnySt(One())].map { $0.get() }, Ln().reach(3).sorted(), g.reach(1).count)
