// levels: -Onone
// Which overload each argument picks.
func a(_ x: Int) -> String { "i" }
func a(_ x: Double) -> String { "d" }
func a(_ x: Int?) -> String { "o" }
func a(_ x: Any) -> String { "any" }
func a<T: Collection>(_ x: T) -> String { "c" }
func a(_ x: String) -> String { "s" }
func a(_ x: Int...) -> String { "v" }
func a(_ f: () -> Int) -> String { "f" }
let u: UInt8 = 1
print(
    a(1), a(1.0), a(nil), a(u), a([1]), a("x"), a(1, 2), a(), a { 1 }, a(Int("1")), a(1...2),
    a(Float(1)), a("ab".dropFirst()), a(1 + 2), a(1 / 2.0)
)
