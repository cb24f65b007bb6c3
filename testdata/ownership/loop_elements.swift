// An element lives through its round of the loop, whether or not it has a name.
final class Item {
    let number: Int
    init(_ number: Int) { self.number = number }
    deinit { print("deinit", number) }
}
struct Items: Sequence, IteratorProtocol {
    var count = 0
    mutating func next() -> Item? {
        count += 1
        return count < 3 ? Item(count) : nil
    }
}
for _ in Items() { print("unnamed") }
for item in Items() where item.number > 1 { print("named") }
