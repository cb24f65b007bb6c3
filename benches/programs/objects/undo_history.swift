// args: 300000
// Edits a document whose state is an immutable value in a class, keeping every hundredth state to undo to.

struct Document {
    var lines: [Int]
    var edits = 0

    func replacing(line: Int, with text: Int) -> Document {
        var next = self
        next.lines[line] = text
        next.edits += 1
        return next
    }
}

final class Editor {
    var document: Document
    var history: [Document] = []

    init(lineCount: Int) { document = Document(lines: Array(repeating: 0, count: lineCount)) }

    func type(_ text: Int) {
        document = document.replacing(line: text % document.lines.count, with: text)
        if document.edits % 100 == 0 { history.append(document) }
        if history.count == 20 { undo(steps: 5) }
    }

    func undo(steps: Int) {
        document = history[history.count - steps]
        history.removeAll()
    }
}

let editor = Editor(lineCount: 5000)
var seed = 7
for _ in 0..<Int(CommandLine.arguments[1])! {
    seed = seed * 48271 % 2_147_483_647
    editor.type(seed)
}
print(editor.document.edits, editor.document.lines.reduce(0, +))
