func survey<T: FixedWidthInteger>(_ a: T, _ b: T) {
    print(a.addingReportingOverflow(b), a.subtractingReportingOverflow(b), a.multipliedReportingOverflow(by: b))
    print(a.dividedReportingOverflow(by: b), a.remainderReportingOverflow(dividingBy: b), a < b, a.magnitude, a ^ b, a.leadingZeroBitCount)
    let wide = a.multipliedFullWidth(by: b)
    print(wide, b.dividingFullWidth(wide), a >> 70, a << 65, a >> 3, Double(a), Int(exactly: b) as Any)
}
let large: Int128 = -123_456_789_012_345_678_901_234_567_890
for (a, b) in [(large, 1_000_000_007), (.max, large), (.min, -1), (-5, 3), (1 << 63, -(1 << 64)), (.min, .min)] as [(Int128, Int128)] {
    survey(a, b)
    survey(UInt128(bitPattern: a), UInt128(bitPattern: b))
}
func multiply(_ a: Int, _ b: Int, modulo m: Int) -> Int { Int(Int128(a) * Int128(b) % Int128(m)) }
print(multiply(.max - 1, -987_654_321_987, modulo: 1_000_000_000_000_000_003), -large, abs(large) / 10, UInt128("ff", radix: 16)!, Int128(1e25), Set([large, large]).count)
