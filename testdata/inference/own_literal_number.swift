// levels: -Onone
// A type that integer literals can have.
struct M: ExpressibleByIntegerLiteral, Equatable {
    var v: Int
    init(_ v: Int) { self.v = v % 7 }
    init(integerLiteral x: Int) { self.init(x) }
    static func + (a: M, b: M) -> M { M(a.v + b.v) }
    static func * (a: M, b: M) -> M { M(a.v * b.v) }
    static func += (a: inout M, b: M) { a = a + b }
    static func * (a: M, b: Int) -> M { M(a.v * b) }
}
var m: M = 3
m += 2 * 3
var dp = [M](repeating: 0, count: 2)
dp[0] = 1
dp[1] += dp[0] * 5 + 1
print(m, dp, m == 2, dp.reduce(0, +), 2 * m, m * 2)
