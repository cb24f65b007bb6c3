func total(_ values: UnsafePointer<Int>, _ count: Int) -> Int { (0..<count).reduce(0) { $0 + values[$1] } }
func fill(_ values: UnsafeMutablePointer<Int>, _ count: Int) { for i in 0..<count { values[i] = i + 10 } }
func length(_ text: UnsafePointer<CChar>) -> Int { var n = 0; while text[n] != 0 { n += 1 }; return n }
struct Pair { var a = 1, b = 2 }
func demo() {
    var numbers = [1, 2, 3], single = 4, pair = Pair()
    let copy = numbers
    fill(&numbers, 2)
    fill(&single, 1)
    fill(&pair.b, 1)
    print(numbers, copy, single, pair, total(numbers, 3), total(copy.map { $0 * 2 }, 3), total(&single, 1))
    print(length("abc"), length(String(repeating: "xy", count: 20)))
    withUnsafeMutablePointer(to: &pair) { $0.pointee.a += 5 }
    print(pair)
}
demo()
