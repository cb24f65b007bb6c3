// levels: -Onone
// Literals and operators in generic numeric code.
struct Mx<T: Numeric>: CustomStringConvertible, ExpressibleByArrayLiteral, Equatable {
    var d: [[T]]
    init(arrayLiteral r: [T]...) { d = r }
    init(_ d: [[T]]) { self.d = d }
    var description: String { d.map { $0.map { "\($0)" }.joined(separator: " ") }.joined(separator: ";") }
    static func * (a: Self, b: Self) -> Self { Self(a.d.map { r in b.d[0].indices.map { j in zip(r, b.d).map { $0 * $1[j] }.reduce(.zero, +) } }) }
}
let m: Mx<Int> = [[1, 2], [3, 4]]
let n: Mx = [[1.5]]
print(m * m, n * n, m * [[1, 0], [0, 1]] == m)
