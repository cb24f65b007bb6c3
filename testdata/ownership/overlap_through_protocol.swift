// traps: Simultaneous accesses
protocol Counter: AnyObject { var counts: [String: Int] { get set } }
protocol Loose { var counts: [String: Int] { get set } }
final class A: Counter, Loose { var counts = ["a": 1] }
final class B: Counter, Loose { var store = ["b": 1]; var counts: [String: Int] { get { store } set { store = newValue } } }
struct S: Loose { var counts = ["s": 1] }
let b: Counter = B(), a: Counter = A(), other: Counter = A()
b.counts["x", default: b.counts.count] += 1
a.counts["x", default: other.counts.count] += 1
var s: Loose = S(), t: Loose = A()
s.counts["x", default: t.counts.count] += 1
t.counts["x", default: s.counts.count] += 1
print(b.counts["x"]!, a.counts["x"]!, s.counts["x"]!, t.counts["x"]!)
a.counts["y", default: a.counts.count] += 1
print("not reached")
