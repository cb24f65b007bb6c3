// levels: -Onone
// Literals in code that is generic over numbers.
func pw<T: BinaryInteger>(_ b: T, _ e: T, _ m: T) -> T {
    var (b, e, r) = (b % m, e, T(1))
    while e > 0 {
        if e & 1 == 1 { r = r * b % m }
        b = b * b % m
        e >>= 1
    }
    return r
}
func nw<T: FloatingPoint>(_ x: T) -> T {
    var g = x / 2
    for _ in 0..<20 { g = (g + x / g) / 2 }
    return g
}
func cl<T: Comparable>(_ x: T, to r: ClosedRange<T>) -> T { min(max(x, r.lowerBound), r.upperBound) }
func ab<T: SignedNumeric & Comparable>(_ x: T) -> T { x < 0 ? -x : x }
func lerp<T: BinaryFloatingPoint>(_ a: T, _ t: T) -> T { a * (1 - t) + 0.5 * t }
func bits<T: FixedWidthInteger & UnsignedInteger>(_ x: T) -> T { (x << 1) | (x >> (T.bitWidth - 1)) }
print(pw(2, 10, 1000), nw(Float(4)), cl(5, to: 0...2.5), ab(-2), lerp(2, 0.5), bits(UInt8(129)))
