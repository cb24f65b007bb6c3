enum Size { case small, large(Int) }
struct TooLarge: Error {}
func price(_ size: Size?) throws -> Double? {
    let base: Double? = switch size {
    case nil: nil
    case .small?: 1
    case .large(let n)? where n > 9: throw TooLarge()
    case .large(let n)?: if n % 2 == 0 { Double(n) } else { 0.5 }
    }
    return base
}
for size in [nil, .small, .large(4), .large(5), .large(10)] as [Size?] { print((try? price(size)) as Any) }
func trace(_ name: String, _ value: Bool) -> Bool { print(name, terminator: " "); return value }
print(trace("a", false) || !(trace("b", true) && trace("c", false)) ? "yes" : "no")
if trace("d", true) ? trace("e", false) : trace("f", true) { print("then") } else { print("else") }
let first: Int? = nil, second: Int? = 2, nested: Int?? = .some(nil)
print(first ?? second ?? 3, (first ?? first) as Any, (nested ?? 4) as Any)
let label: String
if let second, second > 1 { label = "big" } else { label = "small" }
var assigned: any CustomStringConvertible
assigned = if label.isEmpty { 1 } else { label }
print(assigned)
