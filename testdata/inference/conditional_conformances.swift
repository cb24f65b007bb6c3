// levels: -Onone
// Conformances that hold for some arguments.
struct W<T> {
    var v: T
}
extension W: Equatable where T: Equatable {}
extension W: Hashable where T: Hashable {}
extension W: Comparable where T: Comparable {
    static func < (a: W, b: W) -> Bool { a.v < b.v }
}
extension W: CustomStringConvertible where T: CustomStringConvertible {
    var description: String { "W" + v.description }
}
extension W: ExpressibleByIntegerLiteral where T == Int {
    init(integerLiteral x: Int) { v = x }
}
let w: [W<Int>] = [2, 1]
print(w.sorted(), Set(w).count, W(v: [1]) == W(v: [1]), W(v: (1, 2)), w[0] > 1)
