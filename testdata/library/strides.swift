print(Array(stride(from: 0, to: 10, by: 3)), Array(stride(from: 10, through: 0, by: -5)), Array(stride(from: 0, to: 5, by: -1)))
print(Array(stride(from: 0.0, through: 1.0, by: 0.1)), Array(stride(from: Float(1), to: 0, by: -0.3)))
print(Array(stride(from: 0.3, to: 2.0, by: 0.17)), Array(stride(from: -1.1, through: 1.1, by: 0.7)))
print(Array(stride(from: UInt8(250), through: 255, by: 2)), Array(stride(from: UInt8(4), through: 0, by: -2)), Array(stride(from: Int8(-128), to: 127, by: 100)))
print(Array(stride(from: Int.max - 2, through: Int.max, by: 1)), stride(from: 1, to: 20, by: 4).reversed(), stride(from: 1, to: 9, by: 2).contains(7))
struct Day: Strideable, CustomStringConvertible {
    let number: Int
    func distance(to other: Day) -> Int { other.number - number }
    func advanced(by n: Int) -> Day { Day(number: number + n) }
    var description: String { "d\(number)" }
}
let (first, last) = (Day(number: 1), Day(number: 8))
print(Array(stride(from: first, to: last, by: 3)), (first..<last).count, (first...last).suffix(2).map { $0 }, first < last, first == last)
for day in first...first.advanced(by: 1) { print(day) }
