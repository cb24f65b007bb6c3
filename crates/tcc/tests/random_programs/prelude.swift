import Glibc
let chosen = Int(CommandLine.arguments[1])!
let nothing = CommandLine.arguments.count - 2

// The optimizer can see through `plain`, and not through `hidden`. Output is flushed for the sake of swiftc's traps.
func plain<T>(_ value: T) -> T { value }
@inline(never) func hidden<T: FixedWidthInteger>(_ value: T) -> T { value &+ T(nothing) }
@inline(never) func show<T: FixedWidthInteger>(_ value: T) { print(value); fflush(stdout) }

struct Pair<T> { var first: T; var second: T }
struct Refusal: Error {}
final class Box<T> { var value: T; init(_ value: T) { self.value = value } }
final class Noisy { let id: Int; init(_ id: Int) { self.id = id }; deinit { show(id) } }

class Tally<T: FixedWidthInteger> {
    var total: T
    init(_ total: T) { self.total = total }
    func apply(_ a: T, _ b: T) -> T { total &+= a; return total ^ b }
}
final class StrictTally<T: FixedWidthInteger>: Tally<T> {
    override func apply(_ a: T, _ b: T) -> T { total += b & 7; return super.apply(a, b) }
}

protocol Rule { func apply<T: FixedWidthInteger>(_ a: T, _ b: T) -> T }
struct Sum: Rule { func apply<T: FixedWidthInteger>(_ a: T, _ b: T) -> T { a + b } }
struct Mix: Rule {
    let shift: Int
    func apply<T: FixedWidthInteger>(_ a: T, _ b: T) -> T { a &- b >> shift }
}

indirect enum List<T: FixedWidthInteger> {
    case end, node(T, List)
    func inserting(_ x: T) -> List {
        guard case let .node(head, rest) = self, head < x else { return .node(x, self) }
        return .node(head, rest.inserting(x))
    }
    func map(_ transform: (T) -> T) -> List {
        guard case let .node(head, rest) = self else { return .end }
        return .node(transform(head), rest.map(transform))
    }
    var digest: T { if case let .node(head, rest) = self { head &+ rest.digest &* 3 } else { 0 } }
}

func add<T: FixedWidthInteger>(to total: inout T, _ x: T) { total += x }
func spread<T: FixedWidthInteger>(_ items: inout [T], from source: [T], _ x: T) {
    for i in 1..<9 { items[i] = source[i - 1] &+ x }
}
func changed<T>(_ items: [T], at index: Int, to x: T) -> [T] { var copy = items; copy[index] = x; return copy }
