// Every deinit runs where Swift runs it, however counts are saved.
import Glibc

final class Loud {
    let name: String
    var partner: Loud?
    init(_ name: String) { self.name = name }
    deinit { print("deinit", name); log.append(name + " has gone, at long last") }
}

struct Both { var first: Loud, second: Loud }
var log = ["the log starts with this line"]
var current: Loud? = Loud("global")

@inline(never) func look(_ loud: Loud) { print("look", loud.name) }
func pass(_ loud: Loud) -> Loud { print("pass", loud.name); return loud }

func scopes() {
    let unused = Loud("unused")
    var replaced = Loud("old")
    print("made", unused.name.count)
    replaced = Loud("new")
    print("replaced")
    look(Loud("temporary"))
    _ = pass(Loud("dropped"))
    replaced.partner = Loud("partner")
    print("end of scopes")
}

func copies() {
    let held = current
    current = nil
    print("still held", held != nil)
    let lines = log
    var both = Both(first: Loud("first"), second: Loud("second"))
    both.first = both.second
    print(lines.count, log.count, log[log.count - 1])
}

func captures() {
    var action: () -> Void = {}
    do {
        let captured = Loud("captured")
        action = { look(captured) }
    }
    action()
    [1, 2].forEach { _ in action() }
    action = {}
    print("end of captures")
}

func neverReturns() -> Never {
    let survivor = Loud("survivor")
    look(survivor)
    for i in 0..<2 {
        let inner = Loud("inner \(i)")
        if i == 1 { print("exit"); exit(0) }
        look(inner)
    }
    fatalError()
}

scopes()
copies()
captures()
neverReturns()
