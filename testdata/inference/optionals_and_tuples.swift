// levels: -Onone
// Promotion to optionals, tuple labels and ternaries.
do {
    let o: Int? = 3
    print(
        o.map { $0 * 2 } ?? 0, o.flatMap { $0 > 2 ? $0 : nil } ?? -1, o == 3, o != nil ? o! : 0,
        (o ?? 0) + 1, [o, nil, 4].compactMap { $0 }, max(o ?? 0, 2)
    )
}

do {
    let t = (x: 1, y: 2.0)
    var u: (Int, Double) = t
    u.0 += 1
    let (p, _) = u
    var a = [(i: Int, s: String)]()
    a.append((1, "a"))
    a.append((i: 2, s: "b"))
    a += [(3, "c")]
    print(p, a.map(\.i), a.contains { $0 == (1, "a") }, (1, 2) < (1, 3), a.last!.s)
}

do {
    let a: [Any] = [1, "a", 2.5, [1], ["k": 1], (1, 2)]
    let d: [String: Any] = ["a": 1, "b": ["c": [1, 2]], "d": true]
    print(
        a.compactMap { $0 as? Int }, (d["b"] as? [String: Any])?["c"] as? [Int] ?? [], d["a"] as! Int + 1,
        a.filter { $0 is String }.count
    )
    let h: [AnyHashable: Int] = [1: 1, "a": 2]
    print(h[1]!, h["a"]!)
}

do {
    class N {
        var v: Int
        var next: N?
        weak var prev: N?
        var l: N!
        init(_ v: Int, _ n: N? = nil) {
            self.v = v
            next = n
        }
    }
    var h: N? = N(1, N(2))
    h?.l = N(5)
    print(
        (h?.v ?? 0) + (h?.next?.v ?? 0), h?.next === nil, h !== h?.next, h!.l.v + 1, h?.l?.v as Any,
        h?.next?.next == nil, h?.v == 1
    )
    h?.v += 1
    (h, h!.v) = (h, 4)
    while let n = h { h = n.next }
}

do {
    let b = true
    let n = 5
    print(
        b ? 1 : 0, (b ? n : 0) + 1, b ? "a" : "b", n > 3 ? n < 10 ? "m" : "l" : "s", b ? [1] : [],
        (b ? nil : 3) ?? 7, Double(b ? 1 : 2), b ? 1.5 : 2, b ? n : nil as Int? as Any, "x" + (b ? "" : "s"),
        n * (b ? -1 : 1)
    )
}

do {
    let a: [Int?] = [1, nil]
    let b: [[Int]?] = [[1], nil, []]
    let d: [Int: Int?] = [1: nil]
    let t: (Int?, String?) = (nil, "a")
    let f: (() -> Int?)? = { nil }
    var c = [Int?](repeating: nil, count: 2)
    c[0] = 3
    print(
        a.map { $0 ?? 0 }, a.filter { $0 != nil }.count, b.compactMap { $0?.first }, d[1] as Any, t,
        f?() as Any, c, a.contains(nil), a.firstIndex(of: 1)!, a == [1, nil]
    )
}
