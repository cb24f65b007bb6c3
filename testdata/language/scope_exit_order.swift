final class Tracer {
    let name: String
    init(_ name: String) { self.name = name; print("make", name) }
    deinit { print("free", name) }
}
struct Stop: Error {}
func run(_ mode: Int) throws -> Int {
    let a = Tracer("a")
    defer { print("defer after", a.name) }
    var b = Tracer("b")
    for i in 0..<3 {
        let c = Tracer("c\(i)")
        defer { print("loop defer", i) }
        if i == 0 { continue }
        if mode == 0 { break }
        if mode == 1 { return c.name.count }
        if mode == 2 { throw Stop() }
        b = Tracer("b\(i)")
    }
    let (x, y) = (Tracer("x"), Tracer("y"))
    return b.name.count + x.name.count + y.name.count
}
for mode in 0...3 { print("result", (try? run(mode)) as Any) }
