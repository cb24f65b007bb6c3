func read() -> Int { 1 }
func read() -> (Int, Int) { (2, 3) }
func read() -> (Int, Int, Int) { (4, 5, 6) }
let (a, b) = read()
let (c, _, d) = read()
let (e, f) = (first: 7, second: (x: 8, y: 9))
print(a, b, c, d, e, f.y)
final class Vertex: Hashable {
    let id: Int
    init(_ id: Int) { self.id = id }
    var hashValue: Int { id }
    static func == (a: Vertex, b: Vertex) -> Bool { a.id == b.id }
}
print(Set([Vertex(a), Vertex(a), Vertex(b)]).count)
