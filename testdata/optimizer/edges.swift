// Loops and recursions that the optimizer rewrites, with results at the very ends of their types.
let zero = CommandLine.arguments.count - 1

// The terms overflow in the order that an accumulator would add them, and not in the order written.
func mixed(_ n: Int) -> Int {
    if n == 0 { return -5 }
    if n == 2 { return Int.max - zero + mixed(n - 1) }
    return 1 + mixed(n - 1)
}
print(mixed(2 + zero))

func alternating(_ n: Int) -> Int { n == 0 ? 0 : (n % 2 == 0 ? Int.max : -Int.max) + alternating(n - 1) }
print(alternating(9 + zero))

func product(_ n: Int) -> Int { n == 0 ? zero : n * product(n - 1) }
print(product(30 + zero))

func factorial(_ n: UInt) -> UInt { n <= 1 ? 1 : factorial(n - 1) * n }
print(factorial(UInt(20 + zero)))

// The last sums that fit, which a formula's guard must leave to the loop.
func triangle(_ n: Int32) -> Int32 {
    var total: Int32 = 0
    for i in 1...n { total += i }
    return total
}
print(triangle(Int32(1000 + zero)), triangle(Int32(65535 + zero)))

var (squares, cubes, running): (Int, Int, UInt8) = (0, 0, 0)
for i in (-300 + zero)..<70_000 {
    squares += i * i
    cubes &+= i &* i &* i &* 1_000_003
}
for i in 0..<UInt8(255 - zero) { running &+= i &* i }
print(squares, cubes, running)

var nearTheTop = 0
for i in (Int.max - 40 + zero)...Int.max { nearTheTop += i % 2 == 0 ? 1 : 0 }
print(nearTheTop)

// The arm that is not taken would overflow.
var value = Int.max - 1 - zero
for _ in 0..<1 + zero { value = value % 2 == 0 ? value / 2 : 3 * value + 1 }
print(value)

// Signs in division, which range analysis must not assume away.
var digits = 0
for i in (-20 + zero)...20 { digits = digits &* 3 &+ i / 4 &+ i % 4 }
print(digits)

// Only the test keeps the last round in bounds.
func fill(_ cells: inout [Int], through last: Int) {
    for i in 0...last where i < cells.count { cells[i] = i * i }
}
var cells = [Int](repeating: 0, count: 40)
fill(&cells, through: 40 + zero)
print(cells.map { $0 + 1 }.filter { $0 % 2 == 0 }.map { $0 / 2 }.reduce(0, +))

func paths(_ rows: Int, _ columns: Int) -> Int {
    rows == 0 || columns == 0 ? 1 : paths(rows - 1, columns) + paths(rows, columns - 1)
}
print(paths(9 + zero, 7))
