// levels: -Onone
// Operators overloaded for library types.
infix operator **: MultiplicationPrecedence
func ** (a: Int, b: Int) -> Int { b == 0 ? 1 : a * (a ** (b - 1)) }
func ** (a: Double, b: Int) -> Double { b == 0 ? 1 : a * (a ** (b - 1)) }
func * (s: String, n: Int) -> String { String(repeating: s, count: n) }
func + (a: (Int, Int), b: (Int, Int)) -> (Int, Int) { (a.0 + b.0, a.1 + b.1) }
func += <K, V>(a: inout [K: V], b: [K: V]) { a.merge(b) { $1 } }
postfix operator ++
@discardableResult postfix func ++ (x: inout Int) -> Int {
    x += 1
    return x - 1
}
infix operator ?=: AssignmentPrecedence
func ?= <T>(a: inout T?, b: @autoclosure () -> T) { if a == nil { a = b() } }
var i = 0
i++
var d = [1: 1]
d += [2: 2]
var o: Int?
o ?= 3
print(
    2 ** 3, 2.0 ** 2 + 1, "ab" * 2 + "c", (1, 2) + (3, 4), i++, d.count, o!, 2 * 3, Double(2 ** 2) / 8,
    "-" * (1 + 2)
)
