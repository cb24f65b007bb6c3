var a = [5, 3, 8, 1], grid = [[1, 2, 3], [4, 5, 6]]
let n = a.count, words = ["bb", "a", "ccc"]
print(a.map(Double.init), a.map(String.init), a.map(UInt8.init), words.compactMap(Int.init), a.map(abs), a.map(-), a.map(Optional.some))
print(a.reduce(Int.max, min), a.reduce(0, ^), zip(a, a.reversed()).map(*), grid.reduce([], +), grid.map { $0.reduce(0, +) }.max() ?? 0, grid.map(Set.init).count)
print(a.enumerated().max { $0.element < $1.element }!.offset, a.enumerated().sorted { $0.1 > $1.1 }.map(\.offset), a.indices.filter { a[$0] > 3 })
print(grid[0].indices.map { c in grid.map { $0[c] } }, grid.flatMap { $0 }, grid.joined().max()!, [Int](0..<3), [Int](a[1...]), [[Int]](repeating: [], count: 2))
for (i, x) in a.enumerated().reversed() where x > 3 { print(i, x, terminator: "; ") }
for case let x? in [1, nil, 3] { print(x, terminator: " ") }
for (i, j) in zip(a.indices, a.indices.dropFirst()) { a[j] += a[i] }
(a[0], a[1]) = (a[1], a[0])
print(a, a.prefix(2) + a.suffix(1), [0] + a + [0], a[1..<3] == [5, 16], Array(a.prefix(upTo: 1)), a.firstIndex(of: a.max()!)!, a.last! - a.first!)
let mask: UInt64 = 1 << n, byte: UInt8 = 0b1010
print(mask - 1, 1 << n - 1, byte >> 1 & 1, ~byte, Int(byte) << 8, Int(1e9) + 7, Double(n) / 2, Float(n), UInt(n) > 3, Int64(n) * -1, 7 / 2 * 2.0)
print(Int.max / 2, Int32.max, Double(Int32.min), -n % 3, n.advanced(by: 2), n.description, 10.isMultiple(of: 5), Int(Double(n).squareRoot()), max(0, n - 9))
var d = [String: [Int]](), seen = Set<[Int]>(), cache = [Int: Int]()
for (i, w) in words.enumerated() { d[String(w.prefix(1)), default: []] += [i] }
cache[1] = (cache[1] ?? 0) + 1
cache[1]! += 1
seen.insert([1, 2])
print(d.keys.sorted(), d.sorted { $0.value[0] > $1.value[0] }.map(\.key), d.mapValues(\.count).values.reduce(0, +), cache, seen, d.filter { $1.isEmpty }.isEmpty)
print(d.map { key, value in "\(key)\(value)" }.sorted(), d.max { a, b in a.key < b.key }?.value ?? [], Array(cache.keys), Set(d.keys) == ["a", "b", "c"], cache.first!)
print(words.sorted { ($0.count, $0) > ($1.count, $1) }, words.map { ($0, $0.count) }.first { $0.1 == 1 }!, Set(words.joined()).sorted(), Set("ab").isSubset(of: "abc"))
var stack: [(node: Int, depth: Int)] = [(0, 0)]
stack += [(1, 1)]
stack.append((2, 5))
while let (node, depth) = stack.popLast() { print(node + depth, terminator: " ") }
a = a.reversed()
a = Array(a.dropLast()) + Array(repeating: 0, count: 1)
a[0...1] = []
a += 1...2
a += stride(from: 0, to: 4, by: 2)
let b: [Int] = a.suffix(2), c: [Int] = (0..<3).reversed(), e: Set = [1, 2], f: [Int] = e.filter { $0 > 1 }
print(a, b, c, f, 0..<n ~= 3, (0..<n).contains(n), a.contains { $0 < 0 }, a.isEmpty ? -1 : a[a.endIndex - 1], a.indices.last!, a.sorted(by: <) == a.sorted())
var flags = [Bool](repeating: false, count: 3), iterator: IndexingIterator<[Int]> = a.makeIterator()
flags[1].toggle()
print(flags.filter { $0 }.count, flags.allSatisfy { !$0 }, flags.firstIndex(of: true)!, iterator.next()!, flags.lazy.filter(!).count, [1.5, 2].reduce(0, +) / 2)
print([1, 2] as [Any], ([1, "a"] as [Any]).compactMap { $0 as? Int }, (["k": 1] as [String: Any]) as? [String: Int] as Any, [Int?](repeating: nil, count: 1))
print(type(of: a.lazy.map { $0 }), type(of: d.keys), type(of: zip(a, words)), type(of: stride(from: 0, to: 1, by: 1)), type(of: a.indices), type(of: 1...))
print(stride(from: 0, to: 4, by: 2), zip([1], [2]), (1...3).reversed(), 1..., ..<2, (1...3).dropFirst().count)
