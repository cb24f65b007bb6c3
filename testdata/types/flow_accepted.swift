// Programs at the edge of what the flow checks allow.
enum Failure: Error { case bad }
func risky(_ n: Int) throws -> Int { if n < 0 { throw Failure.bad }; return n }

func search(_ limit: Int) -> Int {
    var n = 0
    while true { n += 1; if n > limit { return n } }
}
func steady() -> Int { let go = true; repeat { if go { return 1 } } while go }
func labelled(_ n: Int) -> Int {
    let result: Int
    found: do {
        for i in 0..<n where i == 2 { result = i; break found }
        result = -1
    }
    return result
}
func caught(_ n: Int) -> Int {
    let value: Int
    do { value = try risky(n) } catch { value = 0 }
    return value
}
func pieces() -> (Int, (Int, Int)) {
    let whole: (Int, (Int, Int))
    whole.1.0 = 2
    (whole.0, whole.1.1) = (1, 3)
    return whole
}
func late() {
    let note: String
    defer { print(note) }
    note = "deferred"
}
func fallen(_ n: Int) -> Int {
    var total: Int
    switch n {
    case 0: total = 10; fallthrough
    case 1: total = 1
    default: fatalError()
    }
    total += 1
    return total
}
func twice(_ body: () throws -> Int) rethrows -> Int {
    let alias = body
    func once() throws -> Int { try body() }
    _ = alias
    return try [1].map { _ in try body() }[0] + once()
}
func bump(_ n: inout Int) { func step() { n += 1 }; step(); [1, 2].forEach { n += $0 } }
print(search(3), steady(), labelled(5), caught(-1), pieces(), fallen(0), twice { 2 })
late()

struct Span {
    let start: Int, end: Int
    var note: String?
    init(start: Int, length: Int) { self.start = start; end = self.start + length }
    init?(text: String) { guard let n = Int(text) else { return nil }; self.init(start: n, length: 1) }
    init(copying other: Span) { self = other }
}
class Base { var size = 1; init() { size += 1 } }
class Derived: Base {
    let name: String
    var parts = [1, 2], limit = 1
    init(name: String) { self.name = name; parts.append(self.name.count); super.init(); size += 1 }
    init(plain: String) { name = plain }
    convenience override init() { self.init(name: "x"); limit = 2 }
}
let shared = Derived()
shared.size += 1
var counter = 0
bump(&counter)
print(Span(copying: Span(text: "4")!), shared.size, shared.parts, Derived(plain: "p").size, counter)

class Early: Base {
    var mark = 0
    init(stops: Bool) { if stops { return }; mark = 1 }
}
func flagged() -> Int {
    var running = true, n = 0
    while running { n += 1; if n > 2 { running = false; return n } }
}
print(Early(stops: true).size, Early(stops: false).mark, flagged())
