protocol Plugin { static var id: String { get }; init() }
struct Alpha: Plugin { static let id = "alpha" }
class Beta: Plugin { class var id: String { "beta" }; required init() {} }
final class Gamma: Beta { override class var id: String { "gamma" } }
enum Outer { struct Inner<T> {} }
let registry: [any Plugin.Type] = [Alpha.self, Beta.self, Gamma.self]
for plugin in registry {
    let made = plugin.init()
    print(plugin.id, type(of: made), plugin == type(of: made), plugin is Beta.Type, (plugin as? Beta.Type)?.id ?? "-")
}
var seen: [ObjectIdentifier: Int] = [:]
for value in [1, "a", 2, Alpha(), Gamma(), Int.self] as [Any] {
    seen[ObjectIdentifier(type(of: value)), default: 0] += 1
    print(type(of: value), value is Any.Type, terminator: "; ")
}
print(seen.count, seen[ObjectIdentifier(Int.self)]!)
func name<T>(of value: T) -> String { "\(T.self) \(type(of: value)) \(T.self == Int.self)" }
print(name(of: 1), name(of: Gamma() as Beta), name(of: Alpha() as any Plugin), name(of: [1: [Optional("a")]]))
print(Outer.Inner<Int>.self, String(reflecting: Outer.Inner<[Int]>.self), type(of: (1, b: "x")), type(of: name(of:) as (Int) -> String))
switch registry[2] {
case is Alpha.Type: print("alpha")
case let type as Gamma.Type: print("gamma", type.id)
default: print("other")
}
