func counters() -> (up: () -> Int, down: () -> Int, read: () -> Int) {
    var count = 10
    func step(_ by: Int) -> Int { count += by; return count }
    func down() -> Int { step(-3) }
    return ({ step(1) }, down, { count })
}
let first = counters(), second = counters()
print(first.up(), first.up(), first.down(), first.read(), second.read())
var actions: [() -> Int] = []
for i in 0..<3 {
    var total = i
    actions.append { total += 10; return total }
}
var shared = 0
while shared < 2 {
    let snapshot = shared
    actions.append { [shared] in snapshot * 100 + shared }
    shared += 1
}
print(actions.map { $0() }, actions.map { $0() })
func nested() -> () -> () -> [Int] {
    var log: [Int] = []
    let late: Int
    late = 5
    return {
        var inner = late
        return { inner += 1; [1, 2].forEach { log.append($0 * inner) }; return log }
    }
}
let maker = nested(), a = maker(), b = maker()
print(a(), a(), b())
