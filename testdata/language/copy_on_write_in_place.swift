// Changes through nested places must not make the storage shared.
final class Storage { var value = 0 }
var copies = 0
struct Cow {
    private var storage = Storage()
    var value: Int { storage.value }
    mutating func bump() {
        if !isKnownUniquelyReferenced(&storage) {
            let old = storage.value
            storage = Storage()
            storage.value = old
            copies += 1
        }
        storage.value += 1
    }
}
final class Owner { var cow = Cow(); var watched = Cow() { didSet {} } }
struct Outer { var pair = (Cow(), 1); var maybe: Cow? = Cow(); var grid = [[Cow()]] }
func demo() {
    var outer = Outer(), table: [Int: Cow] = [:]
    let owner = Owner()
    table[0] = Cow()
    for _ in 0..<3 {
        outer.pair.0.bump(); outer.maybe?.bump(); outer.maybe!.bump(); outer.grid[0][0].bump()
        owner.cow.bump(); owner.watched.bump()
        table[0]?.bump(); table[0]!.bump(); table[1, default: Cow()].bump()
    }
    print(copies, outer.maybe!.value, table[0]!.value, table[1]!.value)
    let snapshot = outer
    outer.grid[0][0].bump()
    print(copies, snapshot.grid[0][0].value, outer.grid[0][0].value)
}
demo()
