func build(_ value: Any) -> String {
    struct Entry: Comparable { let rank: Int; static func < (a: Entry, b: Entry) -> Bool { a.rank < b.rank } }
    enum Mode: CaseIterable { case fast, slow }
    class Holder { var items: [Int] = []; func add(_ n: Int) -> Self { items.append(n); return self } }
    let best = [Entry(rank: 2), Entry(rank: 1)].min()!
    return "\(value) \(best.rank) \(Mode.allCases.count) \(Holder().add(1).add(2).items)"
}
print(build(1), build("s"))
do {
    struct Counter { static var made = 0; init() { Self.made += 1 } }
    _ = (Counter(), Counter())
    print(Counter.made)
}
