// One case has more references than the others, which then keep their number in one of its places.
final class Note {
    let text: String
    init(_ text: String) { self.text = text }
    deinit { print("drop", text) }
}

enum Entry {
    case wide(Note?, Note, Note), narrow(Note, Int), number(Double), missing
}

enum Setting { case table([String: Int]), list([Int]), name(String), unset }

func show(_ entry: Entry?) -> String {
    switch entry {
    case .wide(let a, let b, let c)?: "wide \(a?.text ?? "nil") \(b.text) \(c.text)"
    case .narrow(let a, let n)?: "narrow \(a.text) \(n)"
    case .number(let x)?: "number \(x)"
    case .missing?: "missing"
    case nil: "nil"
    }
}

func run() {
    var entries: [Entry?] = [
        .wide(nil, Note("a"), Note("b")), .wide(Note("c"), Note("d"), Note("e")), .narrow(Note("f"), 0), .number(0),
        .missing, nil,
    ]
    while let entry = entries.popLast() { print(show(entry)) }
    let settings: [Setting??] = [.table([:]), .table(["k": 1]), .list([]), .name("short"), .unset, .some(nil), nil]
    print(settings)
}
run()
