// Masks, halves, conversions and the longer vectors.
struct G: RandomNumberGenerator {
    var s: UInt64 = 1
    mutating func next() -> UInt64 { s = s &* 6364136223846793005 &+ 1442695040888963407; return s }
}

do {
    let v = SIMD4<Float>(1, 2, 3, 4)
    print(v .> 2, any(v .> 2), all(v .== v), v.replacing(with: 0, where: v .< 3), .!(v .> 2), (v .> 1) .& (v .< 4))
}
do {
    let v = SIMD4<Float>(1, 2, 3, 4)
    print(v.lowHalf, v.oddHalf, SIMD4(lowHalf: v.highHalf, highHalf: v.evenHalf), SIMD4(SIMD3<Float>(1, 2, 3), 4))
    print(SIMD3(v.lowHalf, 1), v[SIMD2<Int>(3, 0)])
}
do {
    let v = SIMD8<Int32>(repeating: 2) &* SIMD8(0..<8)
    print(v, v.wrappedSum(), SIMD16<UInt8>.one, SIMD32<UInt8>().scalarCount, SIMD64<Int8>.zero.indices)
    print(v.leadingZeroBitCount, v.nonzeroBitCount)
}
do {
    var v = SIMD2<Double>(1.5, -2.5)
    print(SIMD2<Int>(v), SIMD2<Int>(v, rounding: .down), SIMD2<UInt8>(truncatingIfNeeded: SIMD2<Int>(257, 1)))
    print(SIMD2<UInt8>(clamping: SIMD2<Int>(257, 1)), v.addingProduct(v, 2))
    v.round(.up)
    v.formSquareRoot()
    debugPrint(v)
    var g = G()
    print(SIMD2<Int>.random(in: 0..<9, using: &g))
}
print(SIMDMask<SIMD2<Int32>>([true, false]), SIMDMask<SIMD4<Int>>((0..<4).map { $0 > 1 }))
print(SIMD16<Int8>(0..<16)[SIMD16<Int8>((0..<16).map { 30 - $0 })], SIMD2(1, 2)[SIMD32<UInt8>(0..<32)].wrappedSum())
print(SIMD8<Float>(1, 2, 3, 4, 5, 6, 7, 8), SIMD16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15).oddHalf)
