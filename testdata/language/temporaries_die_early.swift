final class Item {
    let name: String
    var weight = 1
    init(_ name: String) { self.name = name }
    deinit { print("free", name) }
    func weigh() -> Int { print("weigh"); return weight }
}
func pair(_ a: Int, _ b: Int) { print("pair") }
func other() -> Int { print("other"); return 0 }
enum Carrier: Error { case holding(Item) }
func both(_ a: Item, _ b: Item) { print("both") }
func demo() {
    print(Item("a").name)
    pair(Item("b").weigh(), other())
    pair(Item("c").weight, other())
    both(Item("d"), Item("e"))
    _ = Item("f")
    if let kept = Optional(Item("g")) { print("inside", kept.weight) }
    switch Item("h") { case _: print("case") }
    for _ in [Item("i")] { print("loop") }
    switch (1, Item("t")) { case (0, _): break; default: print("default") }
    do { throw Carrier.holding(Item("u")) } catch Carrier.holding { print("caught") } catch {}
    var current = Item("j")
    let original = current
    current.weight = { current = Item("k"); return 5 }()
    print(original.weight, current.weight)
}
demo()
print("end")
