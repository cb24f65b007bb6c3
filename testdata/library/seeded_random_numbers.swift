struct SplitMix: RandomNumberGenerator {
    var state: UInt64
    mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var z = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        z = (z ^ z >> 27) &* 0x94D0_49BB_1331_11EB
        return z ^ z >> 31
    }
}
var g = SplitMix(state: 7)
print((0..<5).map { _ in Int.random(in: 1...6, using: &g) }, (0..<5).map { _ in Int8.random(in: -100..<100, using: &g) })
print(Int.random(in: .min ... .max, using: &g), UInt32.random(in: 0..<1000, using: &g), g.next(upperBound: UInt(10)), g.next() as UInt16)
print((0..<8).map { _ in Bool.random(using: &g) })
print(Double.random(in: 0..<1, using: &g), Double.random(in: -5...5, using: &g), Float.random(in: 1..<2, using: &g), Float.random(in: 0...1, using: &g))
print(Array(1...10).shuffled(using: &g), "abcdef".randomElement(using: &g)!, [Int]().randomElement(using: &g) as Any)
let rolls = (0..<600).map { _ in Int.random(in: 1...6) }
print(Set(rolls).sorted(), (1...50).shuffled().sorted() == Array(1...50), (0..<1).contains(Double.random(in: 0..<1)))
