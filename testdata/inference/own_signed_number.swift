// levels: -Onone
// A fraction that is a SignedNumeric.
struct Fr: Comparable, SignedNumeric {
    var n, d: Int
    init(_ n: Int, _ d: Int) {
        self.n = n
        self.d = d
    }
    init(integerLiteral v: Int) { self.init(v, 1) }
    init?<T: BinaryInteger>(exactly s: T) { self.init(Int(s), 1) }
    var magnitude: Fr { Fr(abs(n), d) }
    static func + (a: Fr, b: Fr) -> Fr { Fr(a.n * b.d + b.n * a.d, a.d * b.d) }
    static func - (a: Fr, b: Fr) -> Fr { a + Fr(-b.n, b.d) }
    static func * (a: Fr, b: Fr) -> Fr { Fr(a.n * b.n, a.d * b.d) }
    static func *= (a: inout Fr, b: Fr) { a = a * b }
    static func / (a: Fr, b: Fr) -> Fr { Fr(a.n * b.d, a.d * b.n) }
    static func < (a: Fr, b: Fr) -> Bool { a.n * b.d < b.n * a.d }
}
let h: Fr = 1 / 2
var k = -h + 2 * h
k += 1
print(h, k, abs(-h), h < 1, max(h, 1 / 3), [h, 1].reduce(0, +), 1 / 2)
