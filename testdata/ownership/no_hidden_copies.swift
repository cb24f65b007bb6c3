// args: 400000
// Each loop changes a large array in place. A copy in each turn would take minutes.
// What is printed is the same for any even size.
let n = Int(CommandLine.arguments[1])!
func show(_ counts: Int...) { print(counts.map { $0 - n }) }

final class Loud { deinit { print("gone") } }
class Store {
    var items = [Int](repeating: 1, count: n)
    var names: [String]? = []
    lazy var cache = [Int](repeating: 0, count: n)
    static var shared: [Int] = []
    func last() -> Int { items[items.count - 1] }
    func all() -> [Int] { items }
}

struct Stack<Element> {
    private(set) var items: [Element] = []
    var top: Element? { items.last }
    mutating func push(_ item: Element) { items.append(item) }
}

protocol Sink { mutating func take(_ x: Int); var size: Int { get } }
extension Stack: Sink where Element == Int {
    mutating func take(_ x: Int) { push(x) }
    var size: Int { items.count }
}

@inline(never) func peek(_ items: [Int]) -> Int { items[items.count / 2] }

func fields() {
    let store = Store()
    for i in 0..<n {
        store.items[i] = (store.last() + peek(store.items) + store.all()[i]) % 7
        store.names?.append("x")
        store.cache[i] = store.items.count
        Store.shared.append(Store.shared.count)
    }
    show(store.names!.count, store.cache[5], Store.shared.count)
}

func containers() {
    var words = Stack<String>(), sink: any Sink = Stack<Int>()
    var groups: [Bool: [Int]] = [true: []]
    var pair = (rows: [[Int]](repeating: [], count: 2), text: "")
    for i in 0..<n {
        let top = words.top
        words.push(top ?? "a word that is too long to be small")
        sink.take(sink.size)
        groups[true]!.append(groups[true]!.count)
        groups[false, default: []].append(i)
        if let group = groups[false], group.isEmpty { print("never") }
        pair.rows[i % 2].append(pair.rows[1 - i % 2].last ?? 0)
        pair.text += pair.text.isEmpty ? "<" : "-"
    }
    show(words.items.count, sink.size, groups[true]!.count, pair.rows[1].count * 2, pair.text.utf8.count)
}

func closures() {
    var seen = [Bool](repeating: false, count: n), order: [Int] = []
    let visit = { (i: Int) in if !seen[i] { seen[i] = true; order.append(i) } }
    (0..<n).forEach(visit)
    let doubled = order.reduce(into: [Int]()) { $0.append($1 + ($0.last ?? 0) % 2) }
    show(order.count, doubled.count)
}

func observable() {
    let one = Loud()
    var all = [one], stack = Stack<Loud>()
    var table = [0: [one]]
    for i in 0..<n {
        all.append(all[i])
        all[i] = all[all.count - 1]
        stack.push(stack.top ?? all.last!)
        table[0, default: []].append(one)
        if all.isEmpty || stack.items.isEmpty { break }
    }
    show(all.count, stack.items.count, table[0]!.count)
}

var queue = [0]
var head = 0
while head < queue.count && head < n {
    let next = queue[head]
    head += 1
    for step in queue[(head - 1)...].prefix(1).map({ $0 - next + 1 }) { queue.append(next + step) }
}
show(queue.count)
fields()
containers()
closures()
observable()
