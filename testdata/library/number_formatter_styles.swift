// Each style of NumberFormatter, and Decimal's arithmetic where it must drop digits.
import Foundation

func show(_ style: NumberFormatter.Style, _ numbers: [NSNumber] = [1234567.8915, -0.00123, 0, 112, 9.996], _ change: (NumberFormatter) -> Void = { _ in }) {
    let formatter = NumberFormatter()
    formatter.numberStyle = style
    change(formatter)
    print(numbers.map { formatter.string(from: $0)! }.joined(separator: " | "))
}

for name in ["en_001", "en_US", "en_GB"] {
    for style in [NumberFormatter.Style.currency, .currencyAccounting, .currencyISOCode, .scientific] { show(style) { $0.locale = Locale(identifier: name) } }
    for code in ["USD", "EUR", "GBP", "JPY", "INR", "KRW", "AUD", "CAD", "CNY"] { show(.currency, [1234.5]) { $0.locale = Locale(identifier: name); $0.currencyCode = code } }
}
show(.spellOut, [0, 13, 40, 101, 1001, 123_456_789_012, -7, 2.05])
show(.ordinal, [0, 1, 2, 3, 4, 11, 112, 1021])
show(.scientific) { $0.maximumFractionDigits = 2 }
show(.decimal) { $0.maximumSignificantDigits = 3 }
show(.decimal) { $0.minimumSignificantDigits = 3 }
show(.decimal) { $0.minimumIntegerDigits = 0; $0.maximumIntegerDigits = 2 }
show(.percent) { $0.positivePrefix = "+" }
show(.none) { $0.usesGroupingSeparator = true }
show(.currency) { $0.currencySymbol = "Rs"; $0.maximumFractionDigits = 0; $0.groupingSeparator = "_" }
show(.currency) { $0.currencySymbol = "$"; $0.minimumFractionDigits = 0; $0.maximumFractionDigits = 1 }
let reader = NumberFormatter()
reader.numberStyle = .decimal
print(["12", "-1,234.5", "abc", "", ".5"].map { reader.number(from: $0)?.doubleValue })
print(1234567.formatted(), (-1 / 3.0).formatted(), 1e21.formatted(), NumberFormatter.localizedString(from: 0.25, number: .percent))

var seed: UInt64 = 7
func random(_ bound: Int) -> Int { seed = seed &* 6364136223846793005 &+ 1442695040888963407; return Int(seed >> 33) % bound }
func decimal() -> Decimal {
    var digits = "1" + (0..<[0, 1, 3, 5, 9, 19, 36, 37][random(8)]).map { _ in String(random(10)) }.joined()
    digits.insert(".", at: digits.index(digits.startIndex, offsetBy: random(digits.count + 1)))
    return Decimal(string: (random(4) == 0 ? "-0" : "0") + digits + "0")! * Decimal(1 + random(9))
}
for _ in 0..<25 {
    var (a, b, rounded) = (decimal(), decimal(), Decimal())
    NSDecimalRound(&rounded, &a, random(4) - 1, [.plain, .down, .up, .bankers][random(4)])
    print(a, b, a + b, a - b, a * b, a / b, rounded, pow(Decimal(100 + random(20)) / 100, random(40)))
}
print(reader.string(from: Decimal(10) / 4 as NSNumber)!, reader.string(from: NSDecimalNumber(decimal: 2 / 3))!)
print((pow(2, 10) as NSDecimalNumber).intValue, NSDecimalNumber(value: 3), (Data([1, 2]) as NSData).length, Array(NSData(data: Data([3])) as Data))
