protocol Unit { static var symbol: String { get }; static var made: Int { get set } }
extension Unit { static func label(_ n: Int) -> String { made += 1; return "\(n)\(symbol)" } }
enum Metre: Unit { static let symbol = "m"; static var made = 0 }
final class Second: Unit { static var symbol: String { "s" }; static var made = 10 }
struct Amount<U: Unit>: CustomStringConvertible {
    var n: Int
    static var zero: Self { Self(n: 0) }
    static func + (a: Self, b: Self) -> Self { .init(n: a.n + b.n) }
    static prefix func - (a: Self) -> Self { .init(n: -a.n) }
    var description: String { U.label(n) }
    struct Pair { var low = Amount.zero; var high: Amount }
}
print(Amount<Metre>(n: 2) + .zero, -Amount<Second>(n: 3), Amount<Metre>.Pair(high: .init(n: 1)).high)
for unit in [Metre.self, Second.self] as [any Unit.Type] { unit.made += 100; print(unit.label(1), unit.made) }
