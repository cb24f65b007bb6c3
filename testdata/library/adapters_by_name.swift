// The types of lazy views and adapters, written out and printed.
struct Count: Sequence, IteratorProtocol {
    var n = 4
    mutating func next() -> Int? { if n == 0 { return nil }; n -= 1; return n }
}
struct Fwd: Collection {
    var a = [3, 1, 2]
    var startIndex: Int { 0 }
    var endIndex: Int { a.count }
    func index(after i: Int) -> Int { i + 1 }
    subscript(i: Int) -> Int { a[i] }
}
func t<T>(_ x: T) { print(T.self) }
let a = [3, 1, 4, 1, 5], d = ["a": 1], s: Set = [7], n = [[1, 2], [], [3]]

print(a.lazy)
print(a.lazy.map { $0 })
print(a.lazy.filter { $0 > 1 })
print(a.lazy.compactMap { $0 })
print(a.lazy.flatMap { [$0] })
print(a.lazy.prefix { $0 > 1 })
print(a.lazy.drop { $0 > 1 })
print(a.lazy.reversed())
print(a.reversed())
print(a.enumerated())
print(zip(a, a))
print(n.joined())
print(n.joined(separator: [0]))
print(a.makeIterator())
print(a.enumerated().makeIterator())
print(zip(a, a).makeIterator())
print(a.reversed().makeIterator())
print(stride(from: 0, to: 4, by: 2))
print(stride(from: 0, through: 4, by: 2))
print(stride(from: 0, to: 4, by: 2).reversed())
print(repeatElement(1, count: 2))
print(CollectionOfOne(1))
print(EmptyCollection<Int>())
print(1..., ..<2, ...3)
print(Count().prefix(2))
print(Count().dropFirst())
print(Count().drop { $0 > 2 })
print(Count().dropLast(), Count().suffix(2))
print(sequence(first: 1) { $0 * 2 })
print(sequence(state: 1) { (s: inout Int) in Optional(s) })
print(sequence(first: 1) { $0 * 2 }.prefix(2))
print(a.lazy.map { $0 }.map { $0 })
print(a.lazy.filter { $0 > 0 }.filter { $0 > 1 })
t(a.lazy.lazy)
t(a.lazy.map { $0 }.lazy)
t(a.lazy.elements)
t(a.makeIterator())
t(a[...].makeIterator())
t(CollectionOfOne(1).makeIterator())
t(repeatElement(1, count: 1).makeIterator())
t(Count().dropFirst().makeIterator())
t(Count().drop { $0 > 1 }.makeIterator())
t(n.lazy.joined())
t(n.joined().lazy)
t(a.reversed().reversed())
t(a.reversed().indices)
t((1...3).indices)
t((1...3).reversed())
t(Count().lazy.reversed())
t(a.lazy.enumerated())
do {
    let x: LazyMapSequence<LazyFilterSequence<[Int]>, String> = a.lazy.filter { $0 > 1 }.map { "\($0)" }
    print(Array(x), x.count, x.last!, x.isEmpty)
}
do {
    let x: LazyMapSequence<[Int], Int>.Iterator = a.lazy.map { $0 }.makeIterator()
    print(Array(x))
    let e: EnumeratedSequence<[Int]>.Iterator = a.enumerated().makeIterator()
    print(Array(e))
}
do {
    let x: Zip2Sequence<[Int], Range<Int>>.Iterator = zip(a, 0..<2).makeIterator()
    print(Array(IteratorSequence(x)))
}
do {
    let x: FlattenSequence<[[Int]]>.Index = n.joined().startIndex
    print(n.joined()[x], Set([x]).count, n.joined().count, n.joined().last!)
    print(n.joined().distance(from: n.joined().endIndex, to: x))
}
do {
    let i = a.lazy.prefix { $0 > 1 }.startIndex
    print(Set([i]).count)
}
do {
    let q = AnySequence(a)
    t(q.dropLast())
    t(q.suffix(1))
    t(q.drop { $0 > 1 })
    t(q.prefix { $0 > 1 })
    t(q.dropFirst())
    t(q.filter { $0 > 1 })
    t(q.split(separator: 1))
    print(q.underestimatedCount)
}
do {
    let q = AnyCollection(a)
    t(q.dropLast())
    t(q.suffix(1))
    t(q.drop { $0 > 1 })
    t(q.prefix { $0 > 1 })
    t(q.indices)
    print(q.index(q.startIndex, offsetBy: 9, limitedBy: q.endIndex) == nil)
}
print(AnyBidirectionalCollection(AnyCollection(a))?.last as Any)
print(AnyRandomAccessCollection(AnyCollection(a))?.count as Any)
print(AnyRandomAccessCollection(AnyBidirectionalCollection("ab"))?.count as Any)
print(AnyBidirectionalCollection(AnyCollection(Fwd())) == nil, AnyCollection(AnyRandomAccessCollection(a)).count)
do {
    let q = AnyRandomAccessCollection(a)
    print(q[AnyIndex(2)], Array(q[AnyIndex(1)..<AnyIndex(3)]), q.reversed().first!)
    var i = q.endIndex
    q.formIndex(before: &i)
    q.formIndex(&i, offsetBy: -1)
    print(q[i])
}
do {
    print(a.replacing([1], with: [9], subrange: 0..<3))
    var b = a
    b.replace([1], with: [], maxReplacements: 1)
    b.trimPrefix([3])
    print(b)
}
do {
    let df = CollectionDifference<Int>([.insert(offset: 0, element: 1, associatedWith: nil), .remove(offset: 0, element: 2, associatedWith: nil)])
    print([2].applying(df!)!, Set([df!]).count)
}
print(CollectionDifference<Int>([.insert(offset: 0, element: 1, associatedWith: nil), .insert(offset: 0, element: 2, associatedWith: nil)]) == nil)
t(a + a[1...])
t(a[1...] + a)
t(a[1...] + a[1...])
t(a + (0..<2))
t((0..<2) + a)
t(a.reversed() + a)
t(ContiguousArray(a) + a)
t(s + a)
t(a.prefix(1) + [1])
t([1] + a.prefix(1))
do {
    var e = [Int: Int](minimumCapacity: 10)
    print(e.capacity)
    e = [:]
    print(e.capacity)
    for i in 0..<14 { e[i] = i; print(e.capacity, terminator: " ") }
    print(Set([1, 2]).capacity, Set(0..<30).capacity)
}
do {
    var u: Set<AnyHashable> = []
    print(u.insert(1).inserted, u.update(with: "a") as Any, u.remove(1) as Any)
    let r = u.insert(2)
    t(r.memberAfterInsert)
}
do {
    var u: [AnyHashable: Int] = [:]
    u[1] = 1
    u["a"] = 2
    print(u[1.0] as Any, u.updateValue(3, forKey: 1) as Any, u.removeValue(forKey: "a") as Any)
    print(AnyHashable(1) as? Double as Any, AnyHashable([1]) == AnyHashable([1.0]))
}
print(AnyHashable(Optional(1)) == AnyHashable(1), AnyHashable(Set([1])) == AnyHashable(Set([1 as UInt8])))
print(AnyHashable(["a": 1]) == AnyHashable(["a": 1.0]), AnyHashable(true) == AnyHashable(1))
print(a.withContiguousStorageIfAvailable { $0.count } as Any)
print(Fwd().withContiguousStorageIfAvailable { $0.count } as Any)
print(Slice(base: a, bounds: 1..<3).withContiguousStorageIfAvailable { Array($0) } as Any)
do {
    let i: LazyFilterSequence<[Int]>.Iterator = a.lazy.filter { $0 > 1 }.makeIterator()
    print(Array(i.base))
    print(Array(a.lazy.map { $0 }.makeIterator().base))
}
