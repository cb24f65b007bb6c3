func all<T: BinaryInteger>(_ x: T) {
    print(Int8(exactly: x) as Any, UInt8(exactly: x) as Any, Int(exactly: x) as Any, UInt(exactly: x) as Any, terminator: " ")
    print(Int8(clamping: x), UInt16(clamping: x), Int(clamping: x), Int8(truncatingIfNeeded: x), UInt32(truncatingIfNeeded: x))
    print(x == Int8(-1), x < UInt8(200), x >= Int64.min, x != UInt.max, Float(x), Double(exactly: x) as Any)
}
all(-1)
all(UInt8(200))
all(Int16(-300))
all(UInt64.max)
all(Int.min)
for x in [0.0, -0.0, 0.5, -128, -129, 127, 128, 255, 9223372036854775808, -9223372036854775808, .nan, .infinity] {
    print(Int8(exactly: x) as Any, UInt8(exactly: x) as Any, Int(exactly: x) as Any, UInt(exactly: Float(x)) as Any)
}
let narrow: UInt8 = numericCast(77)
print(narrow, Int(-2.9), UInt8(255.9), UInt32(bitPattern: -2), Int16(bitPattern: 0x8000), Float(exactly: 0.1) as Any, Float(exactly: 0.5) as Any)
print(abs(-5), abs(-2.5), abs(UInt8(3).magnitude.hashValue * 0), min(3, 1, 2), max(3, 1, 2, 9, 4), min("b", "a"), Int(), Double())
