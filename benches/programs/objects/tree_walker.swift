// args: 1500000
// Interprets a syntax tree whose values are an enum, with scopes that are class instances.

enum Value {
    case number(Int)
    case text(String)
    case list([Value])
    case nothing
}

struct Failure: Error { let message: String }

final class Scope {
    var slots: [Value]
    let parent: Scope?
    init(_ count: Int, parent: Scope?) {
        slots = Array(repeating: .nothing, count: count)
        self.parent = parent
    }
    func owner(_ hops: Int) -> Scope { hops == 0 ? self : parent!.owner(hops - 1) }
}

class Node { func evaluate(_ scope: Scope) throws -> Value { .nothing } }

final class Constant: Node {
    let value: Value
    init(_ value: Value) { self.value = value }
    override func evaluate(_ scope: Scope) throws -> Value { value }
}

final class Read: Node {
    let hops: Int, slot: Int
    init(_ hops: Int, _ slot: Int) { (self.hops, self.slot) = (hops, slot) }
    override func evaluate(_ scope: Scope) throws -> Value { scope.owner(hops).slots[slot] }
}

final class Assign: Node {
    let hops: Int, slot: Int, source: Node
    init(_ hops: Int, _ slot: Int, _ source: Node) { (self.hops, self.slot, self.source) = (hops, slot, source) }
    override func evaluate(_ scope: Scope) throws -> Value {
        scope.owner(hops).slots[slot] = try source.evaluate(scope)
        return .nothing
    }
}

final class Operation: Node {
    let symbol: Character, left: Node, right: Node
    init(_ left: Node, _ symbol: Character, _ right: Node) {
        (self.left, self.symbol, self.right) = (left, symbol, right)
    }
    override func evaluate(_ scope: Scope) throws -> Value {
        switch (try left.evaluate(scope), symbol, try right.evaluate(scope)) {
        case let (.number(a), "+", .number(b)): return .number(a + b)
        case let (.number(a), "%", .number(b)): return .number(a % b)
        case let (.number(a), "<", .number(b)): return .number(a < b ? 1 : 0)
        case let (.list(items), "@", .number(index)): return items[index]
        default: throw Failure(message: "cannot apply \(symbol)")
        }
    }
}

final class Loop: Node {
    let condition: Node, body: [Node]
    init(_ condition: Node, _ body: [Node]) { (self.condition, self.body) = (condition, body) }
    override func evaluate(_ scope: Scope) throws -> Value {
        while case .number(1) = try condition.evaluate(scope) {
            let inner = Scope(1, parent: scope)
            for statement in body { _ = try statement.evaluate(inner) }
        }
        return .nothing
    }
}

let globals = Scope(3, parent: nil)
globals.slots = [.number(0), .number(0), .list([.number(4), .number(9), .number(2), .text("unused")])]
let program = Loop(Operation(Read(0, 0), "<", Constant(.number(Int(CommandLine.arguments[1])!))), [
    Assign(0, 0, Operation(Read(1, 2), "@", Operation(Read(1, 0), "%", Constant(.number(3))))),
    Assign(1, 1, Operation(Read(1, 1), "+", Read(0, 0))),
    Assign(1, 0, Operation(Read(1, 0), "+", Constant(.number(1)))),
])
_ = try program.evaluate(globals)
print(globals.slots[1])
