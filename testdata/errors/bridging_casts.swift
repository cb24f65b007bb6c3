import Foundation

let value: Any = "text"
print(value is NSString, NSNumber(value: 1) as? Int as Any)
if case let number as NSNumber = value { print(number) }
