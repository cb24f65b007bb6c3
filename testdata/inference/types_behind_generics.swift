// Opaque and nested iterators, `try?` into a double optional, and literals behind a generic call.
struct Q<T> { var items: [T] = [] }
extension Q: Sequence { func makeIterator() -> some IteratorProtocol<T> { items.makeIterator() } }
print(Array(Q(items: [1])))
func hidden<T>(_ value: T) -> T { value }
func f() throws -> Int { throw E() }
struct E: Error {}
let x: Int?? = try? f()
print(x as Any)
print(Int8(hidden(127.99)))
struct Pairs<Element>: Sequence {
    let value: Element
    struct Iterator: IteratorProtocol { mutating func next() -> [Element]? { nil } }
    func makeIterator() -> Iterator { Iterator() }
}
for pair in Pairs(value: 1) { print(pair[0]) }
func g() throws -> Int? { throw E() }
let w: Int?? = try? f()
let y: Int?? = try? g()
var z: Int?? = 1
z = try? f()
var d: [Int: Int?] = [1: 1]
d[1] = try? f()
func p(_ v: Int??) { print(v as Any) }
p(try? f())
func h() -> Int?? { try? f() }
print(w as Any, y as Any, z as Any, d, h() as Any)
