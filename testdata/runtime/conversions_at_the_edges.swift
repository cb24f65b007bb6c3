// traps: conversions_at_the_edges.swift:11: Fatal error: Double value cannot be converted to Int8 because the result would be less than Int8.min
// The last values that fit, and then the first that does not.
@inline(never) func hidden<T>(_ value: T) -> T { value }

print(Int8(hidden(127.99)), Int8(hidden(-128.99)), UInt8(hidden(-0.99)), UInt8(hidden(Float(255.5))))
print(Int(hidden(-9223372036854775808.0)), Int(hidden(9223372036854774784.0)), UInt(hidden(18446744073709549568.0)))
print(Int32(hidden(-2147483648.9)), UInt32(hidden(4294967295.9)), Int32(hidden(Float(-2147483648.0))))
print(Int8(hidden(-128)), UInt16(hidden(Int32(65535))), Int(hidden(UInt(Int.max))), UInt(hidden(Int8(127))))
print(hidden(Int.min) / hidden(1), hidden(Int.min + 1) % hidden(-1), hidden(UInt8.max) / hidden(255))

print(Int8(hidden(-129.0)))
