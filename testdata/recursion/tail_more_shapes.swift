// args: 300000
// levels: -O
// flags: --stack-size 256K
// Last calls inside loops, patterns, accessors and nested functions, and after temporaries that need freeing.
let depth = Int(CommandLine.arguments[1])!

func nested(_ limit: Int) -> Int {
    var total = 0
    var log: [Int] = []
    func even(_ n: Int) { if n < limit { total += n; odd(n + 1) } }
    func odd(_ n: Int) { log = [n]; even(n + 1) }
    even(0)
    return total + log[0]
}

func insideLoop(_ n: Int, _ steps: [Int]) -> Int {
    for step in steps.reversed() where step <= n { return insideLoop(n - step, steps) }
    return n
}

func afterClosure(_ n: Int, _ seen: Int) -> Int {
    var sum = seen
    [1, 2].forEach { sum += $0 }
    return n == 0 ? sum : afterClosure(n - 1, sum)
}

indirect enum Command { case stop, add(Int, Command), label(String, Command) }

func perform(_ command: Command, _ names: Set<String>, _ total: Int) -> Int {
    switch command {
    case .stop: return total + names.count
    case let .add(x, rest) where x % 2 == 0: return perform(rest, names, total + x)
    case let .add(_, rest): return perform(rest, names, total)
    case let .label(name, rest): return perform(rest, names.union([name]), total)
    }
}

final class Link {
    let next: Link?
    var visits = 0
    init(_ next: Link?) { self.next = next }
    var last: Link { if let next { next.last } else { self } }
    subscript(index: Int) -> Link { index == 0 ? self : next![index - 1] }
    func visit() { visits += 1; next?.visit() }
    func find(_ wanted: Link) -> Link? { self === wanted ? self : next?.find(wanted) }
    static func == (a: Link, b: Link) -> Bool { a.next == nil || a.next! == b.next! }
}

final class Resource { var uses = 0; deinit { print("closed after", uses) } }

func uses(_ n: Int, _ resource: Resource, _ each: (Resource) -> Void) {
    guard n > 0 else { return }
    each(resource)
    uses(n - 1, resource, each)
}

func drops<C: Collection>(_ rest: C.SubSequence, of type: C.Type, _ count: Int) -> Int {
    rest.isEmpty ? count : drops(rest.dropFirst(), of: type, count + 1)
}

func rethrowing(_ n: Int, _ check: (Int) throws -> Void) rethrows -> Int {
    try check(n)
    return n == 0 ? 1 : try rethrowing(n - 1, check)
}

print(nested(depth), insideLoop(depth, [1, 2]), afterClosure(depth, 0))
var program = Command.stop
var chain = Link(nil)
for i in 0..<depth {
    program = i % 3 == 0 ? .label("name \(i % 4)", program) : .add(i, program)
    chain = Link(chain)
}
chain.visit()
print(perform(program, [], 0), chain.last.visits, chain[depth] === chain.last, chain.find(chain.last) != nil, chain == chain)
uses(depth, Resource()) { $0.uses += 1 }
print(drops(Array(0..<depth)[...], of: [Int].self, 0), rethrowing(depth) { _ in })

var countdown: (Int) -> Int = { $0 }
countdown = { $0 == 0 ? 9 : countdown($0 - 1) }
print(countdown(depth))
