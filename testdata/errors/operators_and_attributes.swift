infix operator +++: MissingPrecedence
infix operator +++
precedencegroup First { higherThan: Second }
precedencegroup Second { higherThan: First }
prefix func +++ (value: Int) -> Int { value }
struct Vector { static func + (a: Int, b: Int) -> Int { a } }
print(1 <> 2)
@discardableResult struct Token {}
@frozen func thaw() {}
@dynamicMemberLookup struct Bag {}
enum Byte: UInt8 { case last = 255, beyond }
enum Bit: Int { case one = 1, again = 0x1 }
enum Fault: Error { case bad(code: Int) }
func untyped() throws {}
func typed() throws(Fault) { try untyped() }
if case .bad(reason: let code) = Fault.bad(code: 1) { print(code) }
print([1].sumOfAll(), [1].sorted(using: 1))
