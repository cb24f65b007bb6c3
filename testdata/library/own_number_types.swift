struct Fraction: SignedNumeric, Comparable, CustomStringConvertible {
    let top: Int, bottom: Int
    init(_ top: Int, _ bottom: Int) {
        var (a, b) = (abs(top), bottom)
        while b != 0 { (a, b) = (b, a % b) }
        (self.top, self.bottom) = (top / a, bottom / a)
    }
    init(integerLiteral value: Int) { self.init(value, 1) }
    init?<T: BinaryInteger>(exactly source: T) {
        guard let value = Int(exactly: source) else { return nil }
        self.init(value, 1)
    }
    var magnitude: Fraction { Fraction(abs(top), bottom) }
    var description: String { "\(top)/\(bottom)" }
    static func + (a: Self, b: Self) -> Self { Self(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom) }
    static func - (a: Self, b: Self) -> Self { a + Self(-b.top, b.bottom) }
    static func * (a: Self, b: Self) -> Self { Self(a.top * b.top, a.bottom * b.bottom) }
    static func *= (a: inout Self, b: Self) { a = a * b }
    static func < (a: Self, b: Self) -> Bool { a.top * b.bottom < b.top * a.bottom }
}
func power<T: Numeric>(_ base: T, _ n: Int) -> T { repeatElement(base, count: n).reduce(1, *) }
var third = Fraction(1, 3)
third -= 1
print(third, -third, +third, abs(third), power(third, 3), Fraction.zero, max(third, 0), (third...1).contains(0), Fraction(exactly: UInt.max) as Any)
func norm<T: FloatingPoint>(_ values: [T]) -> T { values.map { $0 * $0 }.reduce(0, +).squareRoot() / T(values.count) }
func digits<T: BinaryInteger>(_ n: T) -> [Int] { n < 10 ? [Int(n)] : digits(n / 10) + [Int(n % 10)] }
func rotate<T: FixedWidthInteger & UnsignedInteger>(_ x: T, _ n: Int) -> T { x << n | x >> (T.bitWidth - n) }
extension Sequence where Element: BinaryInteger {
    func mean<F: BinaryFloatingPoint>() -> F { F(reduce(0, +)) / F(Array(self).count) }
}
print(power(1.5, 2), power(UInt8(2), 7), norm([3, 4 as Float]), digits(UInt16(907)), rotate(UInt8(0x81), 1), [1, 2].mean() as Float)
