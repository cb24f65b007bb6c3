protocol Summable { var sum: Int { get } }
extension Int: Summable { var sum: Int { self } }
extension Array: Summable where Element: Summable { var sum: Int { reduce(0) { $0 + $1.sum } } }
extension Optional: Summable where Wrapped: Summable { var sum: Int { self?.sum ?? -1 } }
protocol Loud: Summable { func shout() -> String }
struct Horn: Loud, CustomStringConvertible { let sum = 3; func shout() -> String { "honk" }; var description: String { "horn" } }
let values: [Any] = [1, [1, 2], [[3], [4]], ["a"], Int?.none as Any, Horn(), [Horn()]]
for value in values {
    let summable = value as? any Summable
    print(summable?.sum as Any, (summable as? any Loud)?.shout() as Any, value is any Summable & CustomStringConvertible)
}
let loud: [any Loud] = [Horn()]
let quiet: [any Summable] = loud
print(quiet.map(\.sum))
func kind<T>(_ value: T) -> String {
    if let summable = value as? any Summable { return "sum \(summable.sum)" }
    return T.self is any Equatable.Type ? "equatable" : "opaque"
}
print(kind([5, 6]), kind("s"), kind { 1 })
