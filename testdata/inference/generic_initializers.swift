// levels: -Onone
// Generic arguments from initializers and operators.
struct H<E> {
    var a: [E] = []
    let by: (E, E) -> Bool
    init(by: @escaping (E, E) -> Bool) { self.by = by }
    init(_ x: [E], by: @escaping (E, E) -> Bool) {
        a = x.sorted(by: by)
        self.by = by
    }
}
extension H where E: Comparable {
    init() { self.init(by: <) }
}
var h = H<(Int, Int)> { $0.0 < $1.0 }
let i = H([3, 1], by: >)
let j = H<Int>(by: <)
let k: H<String> = .init()
var l = H<(Int, Int)>(by: <)
let m = H { (a: Int, b: Int) in a < b }
print(i.a, j.a, k.a, m.a, h.a, l.a)
