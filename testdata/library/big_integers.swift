// swiftc: not Swift
func factorial<T: BinaryInteger>(_ n: T) -> T { n < 2 ? 1 : n * factorial(n - 1) }

let huge: BigInt = 123_456_789_012_345_678_901_234_567_890
print(factorial(BigInt(30)), factorial(10), huge * -huge, [huge + 1])
print(huge / 1_000_000_007, -huge / 97, -huge % 97, huge % -97, abs(-huge) == huge, (-huge).signum())
print(BigInt(Int.max) + 1, BigInt(Int.min) - 1, -BigInt(Int.min), BigInt(Int.min) / -1, BigInt(UInt64.max))
print(BigInt(1) << 100, -huge >> 70, huge & 0xFFFF, -huge | 1, huge ^ huge, ~huge)
print(BigInt("-000123456789123456789123")!, BigInt("12x") as Any, BigInt("1_0") as Any, BigInt("ffffffffffffffffff", radix: 16)!)
print(String(huge, radix: 36), String(-huge, radix: 16, uppercase: true), huge.description.count, "\(huge)".prefix(3))
print(Int(huge / huge), Int(exactly: huge) as Any, UInt8(truncatingIfNeeded: -huge), Int8(clamping: huge), Double(huge), BigInt(1e20))
print(huge > Int.max, -huge < 0, [huge, -huge, 5, -5].sorted(), Set([huge, huge + 1 - 1, 1]).count, huge.isMultiple(of: 10))
print(BigInt(2).power(80), huge.squareRoot(), huge.greatestCommonDivisor(with: 1_000_000), huge.bitWidth, (huge << 3).trailingZeroBitCount)
print((BigInt(1)...25).reduce(1, *), stride(from: huge, to: huge + 6, by: 2).map { $0 % 10 })
