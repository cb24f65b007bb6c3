// A lazy property is changed through its getter and setter.
final class Box { var n = 0 }
struct Cow { var box = Box(); mutating func bump() { print(isKnownUniquelyReferenced(&box) ? "in place" : "shared") } }
final class H { lazy var box = Box(); lazy var cow = Cow(); lazy var list = [1, 2]; lazy var n = 1; lazy var counts = [0: 0] }
struct V { lazy var cow = Cow(); lazy var list = [1] }
let h = H()
print(isKnownUniquelyReferenced(&h.box))
h.cow.bump()
var v = V()
v.cow.bump()
v.list.append(2)
func add(_ x: inout Int) { x += h.n }
add(&h.n)
h.list.append(3)
h.list.removeAll { $0 == h.list.count }
h.counts[1, default: h.counts.count] += 1
print(h.n, h.list, v.list, h.counts[1]!)
