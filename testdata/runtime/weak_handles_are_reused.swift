// A weak reference to a dead object stays nil, though its memory and its handle go to other objects.
final class Node {
    let id: Int
    weak var peer: Node?
    init(_ id: Int) { self.id = id }
}

let keeper = Node(-1)
var watchers: [Node] = []
var kept: [Node] = []
for id in 0..<1000 {
    let target = Node(id)
    let watcher = Node(id)
    watcher.peer = target
    target.peer = keeper
    watchers.append(watcher)
    if id % 100 == 0 { kept.append(target) }
}
print(watchers.compactMap { $0.peer?.id })
kept.removeLast(7)
print(watchers.compactMap { $0.peer?.peer?.id })
