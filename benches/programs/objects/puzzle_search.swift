// args: 150000
// Searches the states of a sliding puzzle, which are structs that hold arrays, with a queue of linked nodes.

struct Board: Hashable {
    var tiles: [UInt8]
    var gap: Int

    var successors: [Board] {
        var boards: [Board] = []
        let targets = [gap - 3, gap + 3, gap % 3 > 0 ? gap - 1 : -1, gap % 3 < 2 ? gap + 1 : -1]
        for target in targets where tiles.indices.contains(target) {
            var next = self
            next.tiles.swapAt(gap, target)
            next.gap = target
            boards.append(next)
        }
        return boards
    }
}

struct Queue<Element> {
    private final class Node {
        let element: Element
        var next: Node?
        init(_ element: Element) { self.element = element }
    }

    private var first: Node?, last: Node?

    mutating func push(_ element: Element) {
        let node = Node(element)
        if let last { last.next = node } else { first = node }
        last = node
    }

    mutating func pop() -> Element? {
        guard let node = first else { return nil }
        first = node.next
        if first == nil { last = nil }
        return node.element
    }
}

let start = Board(tiles: Array(0..<9), gap: 0)
var moves = [start: 0]
var queue = Queue<Board>()
queue.push(start)
while let board = queue.pop(), moves.count < Int(CommandLine.arguments[1])! {
    for next in board.successors where moves[next] == nil {
        moves[next] = moves[board]! + 1
        queue.push(next)
    }
}
print(moves.count, moves.values.max()!)
