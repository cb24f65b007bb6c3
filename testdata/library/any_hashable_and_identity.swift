struct Point: Hashable { var x, y: Int }
enum Suit: String, CaseIterable { case hearts, spades }
let keys: [AnyHashable] = [1, "1", Point(x: 1, y: 1), Suit.hearts, AnyHashable(AnyHashable(1)), 2.5]
print(Set(keys).count, keys[0] == keys[4], keys[0] == keys[1], keys[2].base is Point, keys[1] as? String as Any, keys[3], keys.prefix(2))
print(AnyHashable(1) == AnyHashable(UInt8(1)), AnyHashable(1) == AnyHashable(1.0), AnyHashable(Float(1)) == AnyHashable(1.0))
var table: [AnyHashable: String] = [1: "one", "two": "2"]
table[Point(x: 0, y: 0)] = "origin"
print(table[1]!, table["two"]!, table[Point(x: 0, y: 0)]!, table[2] as Any)

final class Node: Identifiable {}
class Base {}
final class Derived: Base {}
func identities() {
    var node = Node()
    let other = Node()
    print(isKnownUniquelyReferenced(&node), node === other, node !== other, node.id == ObjectIdentifier(node), Set([node.id, other.id, node.id]).count)
    let alias = node
    withExtendedLifetime(alias) { print(isKnownUniquelyReferenced(&node), alias === node, nil === alias) }
    let base: Base = Derived()
    print(type(of: base) == Derived.self, Int.self != String.self, ObjectIdentifier(Int.self) == ObjectIdentifier(type(of: 1)))
}
identities()
var (a, b) = (Hasher(), Hasher())
a.combine(1); a.combine("x")
b.combine(1); b.combine("x")
print(a.finalize() == b.finalize(), Point(x: 1, y: 2).hashValue != Point(x: 2, y: 1).hashValue, Suit.allCases.map(\.rawValue))
