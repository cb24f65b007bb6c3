// A value read from memory must outlive whatever then replaces or frees its source.
final class Node {
    var name: String
    var next: Node?
    var items: [String] = []
    init(_ name: String, _ next: Node? = nil) { self.name = name + " of the long chain"; self.next = next }
}

var head: Node? = Node("a", Node("b", Node("c", Node("d"))))
var rows = [["first row, first word", "first row, second word"], ["second row, only word"]]

@inline(never) func cut() { head?.next = nil }
@inline(never) func show(_ node: Node, after change: () -> Void) { change(); print(node.name, node.next?.name ?? "end") }

func acrossCalls() {
    let third = head!.next!.next!
    cut()
    print(third.name, third.next!.name)
    show(head!) { head = nil }
    let word = rows[0][1]
    rows[0] = []
    print(word)
    for row in rows {
        rows.removeAll()
        print(row, rows.count)
    }
}

func unlinkWhileWalking() {
    var node: Node? = Node("p", Node("q", Node("r")))
    var reversed: Node?
    while let current = node {
        node = current.next
        current.next = reversed
        reversed = current
    }
    while let current = reversed {
        current.next = current.next?.next
        print(current.name)
        reversed = current.next
    }
}

struct Book { var title: String, pages: [Int], notes: [String] }

func replaceParts(_ book: inout Book, _ flag: Bool) -> [Int] {
    let old = book
    book.pages[0] += 1
    if flag { book = Book(title: old.notes[0], pages: old.pages, notes: [old.title]) }
    (book.title, book.notes[0]) = (book.notes[0], book.title)
    return old.pages
}

func swapsInLoop(_ rounds: Int) {
    var (current, previous) = ([1, 1, 1], [0, 0, 0])
    var best = current
    for round in 0..<rounds {
        for i in 0..<3 { previous[i] += current[i] + i }
        swap(&current, &previous)
        if round % 3 == 1 { best = previous }
    }
    print(current, previous, best)
}

acrossCalls()
unlinkWhileWalking()
var book = Book(title: "a title that is not small", pages: [1, 2], notes: ["a note that is not small"])
print(replaceParts(&book, false), replaceParts(&book, true), book)
swapsInLoop(7)
