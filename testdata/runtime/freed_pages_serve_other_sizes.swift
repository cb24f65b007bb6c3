// heap: unchecked
// max-memory: 48
// Each phase needs about 30 MB, in blocks of its own size. A few survivors of each keep their pages and their values.
final class Cell<Value> {
    let value: Value
    var next: Cell?

    init(_ value: Value, next: Cell?) { (self.value, self.next) = (value, next) }
}

var survivors: [() -> Int] = []

func phase<Value>(make: (Int) -> Value, read: @escaping (Value) -> Int) {
    var list: Cell<Value>?
    for i in 0..<30_000_000 / (16 + MemoryLayout<Value>.stride) {
        list = Cell(make(i), next: list)
        if i % 9973 == 0 {
            let survivor = Cell(make(i), next: nil)
            survivors.append { read(survivor.value) }
        }
    }
    var total = 0
    while let cell = list { (total, list) = (total + read(cell.value), cell.next) }
    print(total)
}

for _ in 0..<2 {
    phase(make: { $0 }, read: { $0 })
    phase(make: { ($0, 1, 2) }, read: { $0.0 + $0.2 })
    print([Int](repeating: 1, count: 3_750_000).reduce(0, +))
    phase(make: { ($0, 1, 2, 3, 4, 5) }, read: { $0.0 + $0.5 })
    print((0..<10_000).map { [Int](repeating: $0, count: 375) }.reduce(0) { $0 + $1[374] })
}
print(survivors.reduce(0) { $0 + $1() })
