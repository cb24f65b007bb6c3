func divide(_ a: Int, _ b: Int) -> (quotient: Int, remainder: Int) { (a / b, a % b) }
var (a, b) = (0, 1)
for _ in 0..<10 { (a, b) = (b, a + b) }
var nested = (point: (x: 1, y: 2), tags: ["t"])
(nested.point.x, (_, nested.tags[0])) = (9, (0, "u"))
swap(&nested.point.x, &a)
let plain: (Int, Int) = divide(7, 2)
let (remainder: r, quotient: q) = divide(9, 4)
let widened: (Int?, Any) = plain
var list = [1, 2, 3]
(list[0], list[2]) = (list[2], list[0])
let low: Int, high: Int
(low, high) = a < b ? (a, b) : (b, a)
print(low, high, nested, plain, q, r, widened, list, (1, "a") < (1, "b"))
print(zip(list, list.dropFirst()).map { $0 - $1 }, list.enumerated().map { pair in pair.offset * pair.element })
