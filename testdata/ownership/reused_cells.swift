// A cell is reused only when nothing else holds it.
indirect enum List {
    case empty
    case node(String, List)

    func map(_ transform: (String) -> String) -> List {
        guard case let .node(head, rest) = self else { return self }
        return .node(transform(head), rest.map(transform))
    }

    func filter(_ keeps: (String) -> Bool) -> List {
        guard case let .node(head, rest) = self else { return self }
        return keeps(head) ? .node(head, rest.filter(keeps)) : rest.filter(keeps)
    }

    func reversed(onto tail: List = .empty) -> List {
        guard case let .node(head, rest) = self else { return tail }
        return rest.reversed(onto: .node(head, tail))
    }

    var words: [String] {
        guard case let .node(head, rest) = self else { return [] }
        return [String(head.suffix(3))] + rest.words
    }
}

indirect enum Tree {
    case leaf
    case fork(Tree, [Int], Tree)

    func adding(_ x: Int) -> Tree {
        guard case .fork(let left, var group, let right) = self else { return .fork(.leaf, [x], .leaf) }
        if x / 10 < group[0] / 10 { return .fork(left.adding(x), group, right) }
        if x / 10 > group[0] / 10 { return .fork(left, group, right.adding(x)) }
        group.append(x)
        return .fork(left, group, right)
    }

    var groups: [[Int]] {
        guard case let .fork(left, group, right) = self else { return [] }
        return left.groups + [group] + right.groups
    }
}

func run() {
    var list = List.empty
    var middle = list
    for i in 0..<6 {
        list = .node("an element too long to be small \(i)", list)
        if i == 2 { middle = list }
    }
    list = list.map { $0 + "!" }.filter { !$0.hasSuffix("4!") }.reversed()
    print(list.words, middle.words, middle.reversed().words, middle.words)

    var tree = Tree.leaf
    var versions: [Tree] = []
    for i in 0..<12 {
        tree = tree.adding(i * 37 % 50)
        if i % 5 == 0 { versions.append(tree) }
    }
    for version in versions + [tree] { print(version.groups) }
}

run()
