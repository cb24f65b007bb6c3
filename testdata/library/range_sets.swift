// Sets of ranges, and the parts of collections that they select.

do {
    var r = RangeSet([5..<7, 1..<3, 3..<4, 9..<9])
    print(r, r.ranges, r.contains(4), r.insert(4, within: 0..<20), r)
    r.remove(contentsOf: 2..<5)
    r.remove(1, within: 0..<20)
    debugPrint(r, RangeSet("a"..<"c"))
    let q = RangeSet([0, 1, 6, 8], within: 0..<20)
    print(r.union(q), r.intersection(q), q.subtracting(r), q.symmetricDifference(r), q.isDisjoint(r), q.isSubset(of: q))
    print(q.isStrictSuperset(of: r))
}
do {
    let a = ["a", "b", "c", "d", "e"], p = a[RangeSet([0..<1, 2..<4])]
    print(p, p.count, p.last!, p.dropFirst(), p.subranges, p.startIndex.base)
    var w = "banana"
    w.removeSubranges(w.indices(of: "a"))
    print(w)
    var m = Array(0..<9)
    print(m.moveSubranges(RangeSet([1..<3, 4..<6, 8..<9]), to: 5), m)
}
