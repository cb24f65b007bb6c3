// Conversions to and from a program's own floating-point type, and from wide integers.
struct Real: BinaryFloatingPoint {
    var d: Double
    init(d: Double) { self.d = d }
    init(integerLiteral v: Int) { d = Double(v) }
    init(floatLiteral v: Double) { d = v }
    init(sign: FloatingPointSign, exponent: Int, significand: Real) {
        d = Double(sign: sign, exponent: exponent, significand: significand.d)
    }
    init(sign: FloatingPointSign, exponentBitPattern: UInt, significandBitPattern: UInt64) {
        d = Double(sign: sign, exponentBitPattern: exponentBitPattern, significandBitPattern: significandBitPattern)
    }
    static var exponentBitCount: Int { 11 }
    static var significandBitCount: Int { 52 }
    var exponentBitPattern: UInt { d.exponentBitPattern }
    var significandBitPattern: UInt64 { d.significandBitPattern }
    var binade: Real { Real(d: d.binade) }
    var significandWidth: Int { d.significandWidth }
    static var nan: Real { Real(d: .nan) }
    static var signalingNaN: Real { Real(d: .signalingNaN) }
    static var infinity: Real { Real(d: .infinity) }
    static var greatestFiniteMagnitude: Real { Real(d: .greatestFiniteMagnitude) }
    static var leastNormalMagnitude: Real { Real(d: .leastNormalMagnitude) }
    static var leastNonzeroMagnitude: Real { Real(d: .leastNonzeroMagnitude) }
    static var pi: Real { Real(d: .pi) }
    var ulp: Real { Real(d: d.ulp) }
    var sign: FloatingPointSign { d.sign }
    var exponent: Int { d.exponent }
    var significand: Real { Real(d: d.significand) }
    var nextUp: Real { Real(d: d.nextUp) }
    var magnitude: Real { Real(d: d.magnitude) }
    static func + (l: Real, r: Real) -> Real { Real(d: l.d + r.d) }
    static func - (l: Real, r: Real) -> Real { Real(d: l.d - r.d) }
    static func * (l: Real, r: Real) -> Real { Real(d: l.d * r.d) }
    static func / (l: Real, r: Real) -> Real { Real(d: l.d / r.d) }
    static prefix func - (x: Real) -> Real { Real(d: -x.d) }
    static func *= (l: inout Real, r: Real) { l.d *= r.d }
    static func /= (l: inout Real, r: Real) { l.d /= r.d }
    mutating func formRemainder(dividingBy o: Real) { d.formRemainder(dividingBy: o.d) }
    mutating func formTruncatingRemainder(dividingBy o: Real) { d.formTruncatingRemainder(dividingBy: o.d) }
    mutating func formSquareRoot() { d.formSquareRoot() }
    mutating func addProduct(_ l: Real, _ r: Real) { d.addProduct(l.d, r.d) }
    mutating func round(_ r: FloatingPointRoundingRule) { d.round(r) }
    func isEqual(to o: Real) -> Bool { d == o.d }
    func isLess(than o: Real) -> Bool { d < o.d }
    func isLessThanOrEqualTo(_ o: Real) -> Bool { d <= o.d }
    var isNormal: Bool { d.isNormal }
    var isFinite: Bool { d.isFinite }
    var isZero: Bool { d.isZero }
    var isSubnormal: Bool { d.isSubnormal }
    var isInfinite: Bool { d.isInfinite }
    var isNaN: Bool { d.isNaN }
    var isSignalingNaN: Bool { d.isSignalingNaN }
    var isCanonical: Bool { true }
    func distance(to o: Real) -> Real { o - self }
    func advanced(by n: Real) -> Real { self + n }
}

print(Real(3).d, Double(Real(d: 0.1)), Int(Real(d: 7.9)), abs(Real(d: -2)).d, Float(Real(d: 0.1)), Real(d: 1) < 2)
print(Float(Real(d: 1e-45)), Float(Real(d: 1e39)), Float(Real(d: -0.0)))
print(Double(UInt128.max), Float(UInt128.max), Double(Int128.min), Double(Int128(1) << 53 + 1))
print(Double(Int128(1) << 53 + 3), Double(Int128(1) << 90 + 1 << 37 + 1), Double(Int128(0)), Float(Int128(-7)))
print(Real(Int.max).d, Real(-5 as Int8).d, Real(exactly: 3 as UInt8)!.d)
