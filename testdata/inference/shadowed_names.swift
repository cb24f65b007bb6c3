// levels: -Onone
// Members and locals named like library functions.
var count = 0
func count(_ a: [Int]) -> Int { a.count }
struct S {
    var min = 0, max = 0
    let type: String
    var description: String { "\(Swift.min(min, 1)) \(Swift.type(of: self))" }
    func print() { Swift.print(description) }
}
S(type: "a").print()
func g(_ a: [Int]) -> Int {
    let max = a.max()!
    let count = a.count
    let sum = a.reduce(0, +)
    let a = a.map { $0 * max }
    return a[0] + count + sum
}
print(g([1, 2]))
