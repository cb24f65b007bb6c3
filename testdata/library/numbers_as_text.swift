print([0.1, 100, 1e-4, 9.9e-5, 123456.789e3, 9007199254740992, 9007199254740994, 1.7976931348623157e308, 5e-324] as [Double])
print([0.1, 16777216, 16777218, 1e-4, 1e-5, 3.4028235e38, 1e-45, -1234.5] as [Float])
print(Double.nan, Double.signalingNaN, Double(signOf: -1, magnitudeOf: .nan), Double(signOf: -1, magnitudeOf: .nan).description)
print(["1e999", "-1e-999", "0x1.8p1", "infinity", "NaN", "1e", "e1", "+.5", "--1", " 1", "1_0", "١"].map { Double($0) })
print(Float("16777217") as Any, Float("0.1"[...]) as Any, String(Float(2.5)), String(1e21), 1.5.description.count)
print(["127", "128", "-128", "-129", "+", "+-1", "0000000000000000000000001", "１"].map { Int8($0) })
print(["18446744073709551615", "18446744073709551616", "-0", "-1"].map { UInt64($0) }, Int("-9223372036854775808")!)
print(Int("z", radix: 35) as Any, UInt16("FfFf", radix: 16)!, ["1", "x", "3"].compactMap(Int.init))
print(String(Int64.min, radix: 2).count, String(255 as UInt8, radix: 3), String(-35, radix: 36, uppercase: true))
func digits<T: BinaryInteger>(_ value: T) -> String { String(value) + "/" + value.description + "/\(value)" }
func parse<T: FixedWidthInteger>(_ text: Substring) -> T? { T(text) }
print(digits(-12 as Int16), digits(UInt.max), parse("300") as UInt8? as Any, parse("300") as Int16? as Any)
