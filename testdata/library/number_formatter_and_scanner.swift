import Foundation

let formatter = NumberFormatter()
func show(_ values: Double...) { print(values.map { formatter.string(from: NSNumber(value: $0))! }) }
show(1234.5, 0.4, -2.5, 0)
formatter.numberStyle = .decimal
show(1234567.891234, 0.5, -1000, 0.0005, 0.0015, 999.9996)
formatter.minimumFractionDigits = 2
formatter.maximumFractionDigits = 2
formatter.groupingSeparator = " "
formatter.decimalSeparator = ","
show(1234.5, 2.675, 0.125, -0.001)
formatter.minimumIntegerDigits = 3
formatter.usesGroupingSeparator = false
formatter.roundingMode = .halfUp
show(1234.5, 0.125)
let plain = NumberFormatter()
plain.maximumFractionDigits = 1
print(plain.string(from: 12.26)!, terminator: " ")
plain.minimumFractionDigits = 2
print(plain.string(from: 12.2678)!, plain.string(for: Double.infinity)!)
let percent = NumberFormatter()
percent.numberStyle = .percent
print(percent.string(for: 0.256)!, percent.string(for: 12)!, percent.string(for: "x") as Any, percent.string(from: 0.07)!)
let whole = NumberFormatter()
whole.numberStyle = .decimal
print(whole.string(for: Int.max)!, whole.string(from: NSNumber(value: -42))!, NSNumber(value: 2.5).intValue, NSNumber(value: 3), NSNumber(value: 2.5), NSNumber(value: 2.0))

let scanner = Scanner(string: "  width = -12.5e1 , 42abc ff rest")
print(scanner.scanUpToString("=") as Any, scanner.scanString("=") as Any, scanner.scanDouble() as Any, scanner.scanInt() as Any)
print(scanner.scanCharacter() as Any, scanner.scanInt() as Any, scanner.scanCharacters(from: .letters) as Any)
var colour: UInt64 = 0
print(scanner.scanHexInt64(&colour), colour, scanner.isAtEnd, scanner.scanUpToCharacters(from: .newlines) as Any, scanner.isAtEnd)

let boxed = NSString(string: "12.5 😀x")
print(boxed, boxed.length, boxed.doubleValue, boxed.integerValue, boxed.substring(from: 5), boxed.substring(to: 2), boxed.character(at: 0))
print(NSString(format: "%.2f", 1.0), String(boxed), [boxed])
let names = ["b", "A", "a", "é", "Z", "file10", "file9", "_x", "e", "1"]
print(names.sorted { $0.localizedCompare($1) == .orderedAscending })
print(names.sorted { $0.localizedStandardCompare($1) == .orderedAscending })
print(names.sorted { $0.localizedCaseInsensitiveCompare($1) == .orderedAscending })
let count = 1200, word = "née"
print(whole.string(from: count as NSNumber)!, (word as NSString).length, boxed as String, Int(truncating: pow(2, count / 100) as NSNumber))
