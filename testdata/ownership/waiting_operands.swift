// Operands that are waiting for a later one die in reverse order when that throws.
final class Item {
    let name: String
    init(_ name: String) { self.name = name }
    deinit { print("deinit", name) }
}
struct Failure: Error {}
func fail() throws -> Item { throw Failure() }
func take(_ a: Item, _ b: Item, _ c: Item) {}

try? take(Item("first argument"), Item("second argument"), fail())
_ = try? (Item("first part"), Item("second part"), fail())
_ = try? [Item("first element"), Item("second element"), fail()]
