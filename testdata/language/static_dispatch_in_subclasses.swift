protocol Greeter { func hello() -> String; func bye() -> String }
extension Greeter {
    func hello() -> String { "default hello" }
    func bye() -> String { "default bye" }
    func extra() -> String { "default extra from \(Self.self)" }
}
class Parent: Greeter { func hello() -> String { "parent hello" } }
final class Child: Parent {
    override func hello() -> String { "child hello" }
    func bye() -> String { "child bye" }
    func extra() -> String { "child extra" }
}
func all<G: Greeter>(_ greeter: G) -> [String] { [greeter.hello(), greeter.bye(), greeter.extra()] }
let child = Child(), parent: Parent = child, erased: any Greeter = child
print(all(child), all(parent), separator: "\n")
print(child.bye(), parent.bye(), erased.hello(), erased.bye(), erased.extra(), separator: "\n")
class Version: Equatable, Hashable {
    let n: Int
    init(_ n: Int) { self.n = n }
    static func == (a: Version, b: Version) -> Bool { a.n == b.n }
    func hash(into hasher: inout Hasher) { hasher.combine(n) }
}
final class Beta: Version {}
print(Set([Beta(1), Beta(1), Beta(2)]).count, [Version(1), Beta(2)].contains(Beta(1)))
