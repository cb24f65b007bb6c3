// args: 300000
// Inserts into and searches a mutable AVL tree of class instances.

final class Node {
    var key: Int
    var height = 1
    var left: Node?
    var right: Node?
    init(_ key: Int) { self.key = key }
}

func height(_ node: Node?) -> Int { node?.height ?? 0 }
func update(_ node: Node) { node.height = 1 + max(height(node.left), height(node.right)) }

func rotateRight(_ node: Node) -> Node {
    let pivot = node.left!
    node.left = pivot.right
    pivot.right = node
    update(node)
    update(pivot)
    return pivot
}

func rotateLeft(_ node: Node) -> Node {
    let pivot = node.right!
    node.right = pivot.left
    pivot.left = node
    update(node)
    update(pivot)
    return pivot
}

func insert(_ key: Int, into root: Node?) -> Node {
    guard let node = root else { return Node(key) }
    if key < node.key {
        node.left = insert(key, into: node.left)
    } else if key > node.key {
        node.right = insert(key, into: node.right)
    }
    update(node)
    let balance = height(node.left) - height(node.right)
    if balance > 1 {
        if key > node.left!.key { node.left = rotateLeft(node.left!) }
        return rotateRight(node)
    }
    if balance < -1 {
        if key < node.right!.key { node.right = rotateRight(node.right!) }
        return rotateLeft(node)
    }
    return node
}

func contains(_ key: Int, in root: Node?) -> Bool {
    var current = root
    while let node = current {
        if key == node.key { return true }
        current = key < node.key ? node.left : node.right
    }
    return false
}

let count = Int(CommandLine.arguments[1])!
var root: Node?
var seed = 1
for _ in 0..<count {
    seed = seed * 48271 % 2_147_483_647
    root = insert(seed % 20_000, into: root)
}
print(height(root), (0..<count * 4).filter { contains($0 % 30_000, in: root) }.count)
