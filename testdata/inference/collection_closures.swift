// levels: -Onone
// Closures and operators given to collection algorithms.
do {
    let m = [[1, 2], [3, 4]]
    print(
        m.map { $0.map { $0 * 2 } }, m.flatMap { $0 }.reduce(1, *), m.map { $0.reduce(0, +) }.max()!,
        (0..<2).map { j in m.map { $0[j] } }
    )
}

do {
    var d: [String: [Int]] = [:]
    d["a", default: []] += [1, 2]
    d["b"] = (d["a"] ?? []) + [3]
    print(d.sorted { $0.key < $1.key }.map { "\($0.key):\($0.value)" }, d.values.map(\.count).sorted())
}

do {
    let s = "hello world"
    print(
        s.split(separator: " ").map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined(separator: " "),
        String(s.reversed()), s.filter { "aeiou".contains($0) }.count,
        s.map { String($0) }.joined(separator: "-")
    )
}

do {
    let p = [(1, "a"), (2, "b")]
    print(
        Dictionary(uniqueKeysWithValues: p.map { ($1, $0) }).count, p.map { $0.0 },
        p.map { a, b in "\(a)\(b)" }, p.sorted { $0.0 > $1.0 }[0], p.first { $0.0 == 2 }?.1 ?? ""
    )
}

do {
    var g = Array(repeating: Array(repeating: Character("."), count: 3), count: 2)
    g[1][2] = "#"
    print(g.map { String($0) }.joined(separator: "\n"), g.joined().filter { $0 == "#" }.count)
}

do {
    let xs = [3, 1, 2]
    print(
        xs.enumerated().sorted { $0.element < $1.element }.map { $0.offset },
        zip(xs, xs.dropFirst()).map { abs($0 - $1) }, xs.indices.filter { xs[$0] > 1 },
        Set(xs).subtracting([1]).sorted(by: >)
    )
}

do {
    let w = ["b", "a", "b"]
    let c = w.reduce(into: [String: Int]()) { $0[$1, default: 0] += 1 }
    print(
        c.max { a, b in a.value < b.value }!.key, c.filter { $1 > 1 }.count, c.map { $1 }.reduce(0, +),
        c.keys.sorted().map { c[$0]! }, w.reduce("") { $0 + $1 }, w.reduce([]) { $0 + [$1] }
    )
}

do {
    let line = "1 2 3"
    let n = line.split(separator: " ").compactMap { Int($0) }
    let (a, b) = (n[0], n[1])
    print(
        line.split(separator: " ").map { Int(String($0))! },
        line.split(separator: " ").map(String.init).compactMap(Int.init), a + b,
        n.map(String.init).joined(separator: " "), n.map(Double.init), n.map { "\($0)" },
        n.map { $0.description }
    )
}

do {
    var dp = [[Int]](repeating: [Int](repeating: .max, count: 2), count: 2)
    dp[0][0] = 0
    var best = Int.min
    for (i, row) in dp.enumerated() { for j in row.indices where row[j] != .max { best = max(best, row[j] + i * j) } }
    print(best, dp[1][1] == .max, -Int.max, dp.map { $0.min()! })
}

do {
    let r = (1...5).map { i -> String in
        if i % 2 == 0 { return "e" }
        return "o"
    }
    let q = (1...5).compactMap { i in
        guard i > 2 else { return nil as Int? }
        return i
    }
    let z = (1...3).map { i in
        let s = i * i
        return s + 1
    }
    let w = (1...3).map { if $0 > 1 { "b" } else { "s" } }
    print(r, q, z, w)
}

do {
    var s = Set<[Int]>()
    s.insert([1, 2])
    var t: Set = [1, 2]
    t.formUnion([3])
    t = t.union(4...5)
    print(
        s.contains([1, 2]), t.sorted(), t == [1, 2, 3, 4, 5], Set("abc").count, Array(Set([1, 1])),
        Set([1, 2].map { $0 * 2 }).sorted()
    )
}

do {
    let a = [1, 2, 3]
    print(
        a[1...] + a[..<1], Array(a[1...] + [9]), a.prefix(1) + a.suffix(1), [0] + a + [4],
        a.dropFirst() == [2, 3], a == a.reversed(), Array(a.reversed()) == [3, 2, 1], a.reversed() + [0],
        [a[0]] + a.dropFirst().map { -$0 }
    )
    let r: [Int] = a.reversed()
    var z = a
    z[0...1] = [7]
    z += a[1...]
    z += 1...2
    print(r, z)
}

do {
    let g = ["#.", ".#"].map { Array($0) }
    let ds = [(0, 1), (1, 0), (-1, 0)]
    print(
        ds.map { (0 + $0.0, 1 + $0.1) }.filter { (0..<2).contains($0.0) && 0..<2 ~= $0.1 && g[$0.0][$0.1] == "#" }.count,
        g.map { $0.map { $0 == "#" ? 1 : 0 } }, (0..<2).flatMap { i in (0..<2).map { j in (i, j) } }.count,
        (0..<2).allSatisfy { i in g[i].contains("#") }
    )
}

do {
    print(
        [1, 2, 3].lazy.map { $0 * 2 }.filter { $0 > 2 }.first!, ["a": 1].map { k, v in k + String(v) },
        [1.5, 2].map { Int($0) }, [[1, 2], [3]].map(\.count), ["a", "bb"].map { $0.count }.reduce(0, +),
        [1, 2].map { $0 * 2.5 }, [3, 1].sorted(by: <), [1, 2].contains { $0 > 1 }, ["x"].joined() + "y",
        [1, 2].reduce(0) { max($0, $1) }, [1, 2].reduce(0, max), Array(zip(0..., ["a"]))
    )
}
