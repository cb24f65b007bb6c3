func survey<T: BinaryFloatingPoint>(_ x: T) {
    print(x, x.sign, x.exponent, x.significand, x.binade, x.ulp, x.nextUp, x.nextDown, x.significandWidth)
    print(x.exponentBitPattern, x.significandBitPattern, x.floatingPointClass, x.isNormal, x.isSubnormal, x.isFinite, x.isZero)
}
for x in [1, -0.0, 0.1, -6.5, .leastNonzeroMagnitude, .leastNormalMagnitude / 3, .greatestFiniteMagnitude, -.infinity] as [Double] {
    survey(x)
    survey(Float(x))
}
let rules: [FloatingPointRoundingRule] = [.up, .down, .towardZero, .awayFromZero, .toNearestOrEven, .toNearestOrAwayFromZero]
for x in [2.5, -2.5, 0.2, -0.0] { print(rules.map(x.rounded)) }
var y = 10.0
y.formSquareRoot()
y.addProduct(2, 3)
y.round(.up)
y.negate()
y.formTruncatingRemainder(dividingBy: 4)
print(y, Float.pi, Double.pi, Float.ulpOfOne, Double.radix, Double.signalingNaN.isSignalingNaN, Double.nan.isSignalingNaN)
print(Double(sign: .minus, exponent: 3, significand: 1.5), Float(signOf: -1, magnitudeOf: 7), Double(sign: .plus, exponentBitPattern: 1024, significandBitPattern: 1 << 51))
print(Double.minimum(.nan, 1), Double.maximum(2, .nan), Double.minimumMagnitude(-1, 2), Double.maximumMagnitude(-3, 2))
print(Double.nan < 1, Double.nan >= 1, Double.nan == .nan, (-0.0).isTotallyOrdered(belowOrEqualTo: 0), (0.0).isTotallyOrdered(belowOrEqualTo: -0.0), Set([0.0, -0.0]).count)

// Remainders are exact, however far apart the exponents are.
let operands: [Double] = [0, 5e-324, 3e-308, 1e-300, 0.1, 1, 3, .pi, 360, 1e15 + 0.5, 0x1p63, 7e19, 1e300, .infinity, .nan]
for dividend in operands {
    print(operands.map { (-dividend).truncatingRemainder(dividingBy: $0) }.map { $0.isNaN ? "nan" : "\($0)" }.joined(separator: " "))
}
