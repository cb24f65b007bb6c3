import Foundation

let exponent = 3
print(pow(2, 10), type(of: pow(10, exponent)), pow(2, 126), pow(10, 50), NSDecimalNumber(decimal: pow(2, exponent)).intValue)
print([0.1, 1.1, 3.133, 19.99, 2.675, 1e25, 0.07, 123456.789, -2.5, 0] as [Decimal])
print(["1.50", "12abc", "abc", "-1.5e-3", ".5", "2E3"].map { Decimal(string: $0) })
let price = Decimal(string: "19.99")!
print(price * 3 - 60, price + price == 2 * price, price < 20, abs(-price), [price, 1].reduce(0, +), NSDecimalNumber(decimal: price).doubleValue)
let power: Double = pow(2, 10)
print(power, Int(pow(2, Double(exponent))), pow(2, 0.5) > 1)
