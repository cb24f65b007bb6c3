var next = 0
func ticket() -> Int { next += 1; return next }
func order(_ item: String, id: Int = ticket(), extras: String..., note: @autoclosure () -> String = "none", line: Int = #line, caller: String = #function) {
    print(item, id, extras, id > 1 ? note() : "skipped", line, caller)
}
func shop() {
    order("tea")
    order("cake", extras: "cream", "jam", note: "n\(ticket())")
    order("pie", id: 0, note: "n\(ticket())")
}
shop()
func zeroes<T: Numeric>(_ count: Int = 2, value: T = .zero, join: ([T]) -> String = { "\($0)" }) -> String { join(Array(repeating: value, count: count)) }
print(zeroes(value: 1.5), zeroes(3, value: 7) { "\($0.count)" }, next)
var delayed: [() -> Int] = []
func later(_ value: @autoclosure @escaping () -> Int) { delayed.append(value) }
later(ticket() * 10)
later(next)
print(delayed.map { $0() })
func all(_ tests: Bool...) -> Bool { tests.reduce(true) { $0 && $1 } }
print(all(), all(true, false), nil ?? nil ?? ticket())
