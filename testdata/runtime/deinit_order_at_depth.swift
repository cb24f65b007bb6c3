// flags: --stack-size 256K
// Deinits run in Swift's order at any depth, through fields, arrays, enums and closures, and take no stack.
var order = 0
var deaths = 0

final class Witness {
    let id: Int
    init(_ id: Int) { self.id = id }
    deinit {
        order = (order * 31 + id) % 1_000_000_007
        deaths += 1
    }
}

final class Link {
    let before: Witness
    var next: Link?
    let after: Witness
    init(_ id: Int, _ next: Link?) { before = Witness(id); self.next = next; after = Witness(id + 7) }
}

indirect enum Tree {
    case leaf
    case fork(Tree, Witness, Tree)
    case many([Tree])
    case hidden(() -> Tree)
}

func report(_ name: String) {
    print(name, deaths, order)
    (deaths, order) = (0, 0)
}

func chain(_ length: Int) {
    var head: Link? = nil
    for id in 0..<length { head = Link(id, head) }
    print(head!.before.id)
}

func zigzag(_ length: Int) {
    var tree = Tree.leaf
    for id in 0..<length {
        let inner = tree
        let twig = Tree.fork(.leaf, Witness(id * 3), .leaf)
        switch id % 4 {
        case 0: tree = .fork(inner, Witness(id), twig)
        case 1: tree = .fork(twig, Witness(id), inner)
        case 2: tree = .many([twig, inner, .fork(.leaf, Witness(id), .leaf)])
        default: tree = .hidden { inner }
        }
    }
    if case .hidden = tree { print("hidden") }
}

for length in [4, 200, 100_000] {
    chain(length)
    report("chain")
    zigzag(length)
    report("zigzag")
}
