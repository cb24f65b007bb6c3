// The library's algorithms on a program's own types, and a program's extensions of the library's.
func t<T>(_ x: T) { print(T.self) }
let a = [3, 1, 4, 1, 5]
struct Day: Strideable, Hashable {
    var n: Int
    func distance(to o: Day) -> Int { o.n - n }
    func advanced(by k: Int) -> Day { Day(n: n + k) }
}
struct Angle: Strideable {
    var r: Double
    func distance(to o: Angle) -> Double { o.r - r }
    func advanced(by k: Double) -> Angle { Angle(r: r + k) }
}
struct Mod: Numeric, Hashable, CustomStringConvertible {
    var v: Int
    init(integerLiteral x: Int) { v = x % 7 }
    init?<T: BinaryInteger>(exactly x: T) { v = Int(x) }
    var magnitude: Int { v }
    static func + (l: Mod, r: Mod) -> Mod { Mod(integerLiteral: l.v + r.v) }
    static func - (l: Mod, r: Mod) -> Mod { Mod(integerLiteral: l.v - r.v + 7) }
    static func * (l: Mod, r: Mod) -> Mod { Mod(integerLiteral: l.v * r.v) }
    static func *= (l: inout Mod, r: Mod) { l = l * r }
    var description: String { "m\(v)" }
}
struct Old: Hashable { var v: Int; var hashValue: Int { v }; static func == (l: Old, r: Old) -> Bool { l.v == r.v } }
struct Bag: Collection {
    var d: [String: Int] = ["a": 1]
    typealias Index = Dictionary<String, Int>.Index
    var startIndex: Index { d.startIndex }
    var endIndex: Index { d.endIndex }
    subscript(i: Index) -> Dictionary<String, Int>.Element { d[i] }
    func index(after i: Index) -> Index { d.index(after: i) }
}
struct Loud: BidirectionalCollection {
    var startIndex: Int { 0 }
    var endIndex: Int { 3 }
    subscript(i: Int) -> Int { i }
    func index(after i: Int) -> Int { i + 1 }
    func index(before i: Int) -> Int { i - 1 }
    var count: Int { print("count"); return 3 }
    var isEmpty: Bool { print("isEmpty"); return false }
    var first: Int? { 99 }
}
struct Wrap<T>: RandomAccessCollection, MutableCollection {
    var s: [T]
    typealias Indices = Array<T>.Indices
    var indices: Indices { s.indices }
    var startIndex: Int { s.startIndex }
    var endIndex: Int { s.endIndex }
    subscript(i: Int) -> T { get { s[i] } set { s[i] = newValue } }
    subscript(r: Range<Int>) -> ArraySlice<T> { get { s[r] } set { s[r] = newValue } }
    func makeIterator() -> Array<T>.Iterator { s.makeIterator() }
}
struct Scan<B: Sequence>: LazySequenceProtocol where B.Element == Int {
    let b: B
    func makeIterator() -> AnyIterator<Int> {
        var i = b.makeIterator(), s = 0
        return AnyIterator { i.next().map { s += $0; return s } }
    }
}
struct Bits: SetAlgebra {
    var w = 0
    init() {}
    init(w: Int) { self.w = w }
    func contains(_ m: Int) -> Bool { w >> m & 1 == 1 }
    func union(_ o: Bits) -> Bits { Bits(w: w | o.w) }
    func intersection(_ o: Bits) -> Bits { Bits(w: w & o.w) }
    func symmetricDifference(_ o: Bits) -> Bits { Bits(w: w ^ o.w) }
    mutating func insert(_ m: Int) -> (inserted: Bool, memberAfterInsert: Int) {
        defer { w |= 1 << m }
        return (!contains(m), m)
    }
    mutating func remove(_ m: Int) -> Int? { defer { w &= ~(1 << m) }; return contains(m) ? m : nil }
    mutating func update(with m: Int) -> Int? { insert(m).inserted ? nil : m }
    mutating func formUnion(_ o: Bits) { w |= o.w }
    mutating func formIntersection(_ o: Bits) { w &= o.w }
    mutating func formSymmetricDifference(_ o: Bits) { w ^= o.w }
}
extension Collection {
    subscript(safe i: Index) -> Element? { indices.contains(i) ? self[i] : nil }
    func chunks(_ n: Int) -> [SubSequence] {
        var r: [SubSequence] = [], i = startIndex
        while i != endIndex {
            let j = index(i, offsetBy: n, limitedBy: endIndex) ?? endIndex
            r.append(self[i..<j])
            i = j
        }
        return r
    }
}
extension Sequence where Element: AdditiveArithmetic { var sum: Element { reduce(.zero, +) } }
extension Sequence where Iterator.Element: Hashable {
    var unique: [Iterator.Element] { var s = Set<Iterator.Element>(); return filter { s.insert($0).inserted } }
}
extension RangeReplaceableCollection where Self: BidirectionalCollection {
    mutating func rot() { if let l = popLast() { insert(l, at: startIndex) } }
}
extension MutableCollection where Self: RandomAccessCollection, Element: Comparable {
    mutating func qs() {
        guard count > 1 else { return }
        let p = self[startIndex]
        let m = partition { $0 >= p }
        let k = self[m...].partition { $0 > p }
        self[..<m].qs()
        self[k...].qs()
    }
}
extension Dictionary where Value: RangeReplaceableCollection {
    mutating func add(_ e: Value.Element, _ k: Key) { self[k, default: Value()].append(e) }
}
extension Dictionary.Keys { var n: Int { count } }
extension CountableRange where Bound == Int { var mid: Int { (lowerBound + upperBound) / 2 } }
extension ClosedRange { func clamp(_ v: Bound) -> Bound { Swift.min(Swift.max(v, lowerBound), upperBound) } }
extension LazySequenceProtocol where Element == Int { var scan: Scan<Elements> { Scan(b: elements) } }
extension OptionSet where RawValue: FixedWidthInteger { var n: Int { rawValue.nonzeroBitCount } }
extension IteratorProtocol { mutating func two() -> [Element] { [next(), next()].compactMap { $0 } } }
extension RangeExpression where Bound == Int { var lo: Int { relative(to: 0..<99).lowerBound } }
extension Slice: CustomStringConvertible { public var description: String { "S\(Array(self))" } }
extension Array: Comparable where Element: Comparable {
    public static func < (l: Self, r: Self) -> Bool { l.lexicographicallyPrecedes(r) }
}
extension Optional: Comparable where Wrapped: Comparable {
    public static func < (l: Self, r: Self) -> Bool { r != nil && (l == nil || l! < r!) }
}
extension Int: Sequence { public func makeIterator() -> Range<Int>.Iterator { (0..<self).makeIterator() } }
extension Character: Strideable {
    public func distance(to o: Character) -> Int { Int(o.asciiValue!) - Int(asciiValue!) }
    public func advanced(by n: Int) -> Character { Character(UnicodeScalar(UInt8(Int(asciiValue!) + n))) }
}

print((Day(n: 1)...Day(n: 3)).map(\.n), (Day(n: 1)..<Day(n: 3)).reversed().map(\.n))
print(stride(from: Day(n: 0), to: Day(n: 5), by: 2).map(\.n), Day(n: 1) < Day(n: 2), Set(Day(n: 1)...Day(n: 2)).count)
print(stride(from: Angle(r: 0), through: Angle(r: 1), by: 0.1).map(\.r))
do {
    var m: Mod = 5
    m += 4
    m -= 3
    print(m, [m, 3].sum, Mod.zero, +m, [m, m].reduce(1, *))
}
print(Set([Old(v: 1), Old(v: 1), Old(v: 2), Old(v: 3), Old(v: 4), Old(v: 5)]).count)
print(Bag().first!, Bag().count, Bag().map(\.key), Bag().indices.count, Bag().dropFirst().isEmpty)
print(Loud().map { $0 })
print(Array(Loud()))
print(Loud().last!)
print(Loud().reversed().count)
print(Loud().suffix(1))
print(Loud().lazy.first!)
print(Loud().sorted())
print(Loud().filter { $0 > 0 })
print(Loud().randomElement() != nil)
print(Loud().lazy.map { $0 }.count)
print(Loud().lazy.isEmpty)
print(Set(Loud()).count)
do {
    var w = Wrap(s: a)
    w.qs()
    print(w.s, w.chunks(2), w[safe: 9] as Any, w[1...], w.dropLast().sum)
    w[...].reverse()
    w.swapAt(0, 1)
    print(w.s)
    w.sort(by: <)
    print(w.s)
}
do {
    var b = a
    b.qs()
    b.rot()
    print(b, b.unique, (1...5).chunks(2))
    var c = ContiguousArray(a)
    c.qs()
    c.rot()
    print(c)
    var e = a[1...]
    e.rot()
    print(e, e.startIndex)
}
print(Array(a.lazy.scan.map { $0 * 2 }), a.lazy.filter { $0 > 1 }.scan.sum)
t(a.lazy.scan.filter { $0 > 1 })
t(a.lazy.scan.lazy)
do {
    var s: Bits = [1, 3]
    s.subtract([1])
    print(s.w, s.isEmpty, s.isSubset(of: [3, 4]), Bits(0..<3).w, s.isStrictSubset(of: s), s.isDisjoint(with: []))
}
do {
    var d: [Int: String] = [:]
    d.add("a", 1)
    d.add("b", 1)
    print(d, d.keys.n, (0..<9).mid, (0.0...1).clamp(3), (2...).lo, (...4).lo)
    var i = a.makeIterator()
    print(i.two(), i.two(), i.two())
}
print([[2], [1, 9]].sorted(), [1, nil, 0].sorted(), [[1], [2]].max()!, 3.map { $0 }, Array(("a" as Character)..."d"))
print((3...1 + 4).sum)
do {
    struct E: Error {}
    func f(_ x: inout [Int]?) throws { x!.append(2); throw E() }
    var d = [1: [1], 2: [5]]
    try? f(&d[1])
    print(d[1]!, d.count, d[2]!)
    func g(_ x: inout [Int]?) { x = nil }
    g(&d[1])
    g(&d[7])
    print(d)
    func h(_ x: inout [Int]?) { x = [9] }
    h(&d[3])
    h(&d[2])
    print(d.sorted { $0.key < $1.key })
}
do {
    var d = [1: [2: [3]]]
    d[1]![2]!.append(4)
    d[1]?[5] = [6]
    d[9]?[1] = []
    d[1]![5]![0] += 1
    print(d[1]![2]!, d[1]![5]!, d.count)
    var o: [Int: Int?] = [1: nil]
    o[1]! = 2
    o[2] = .some(nil)
    o[1]?? += 1
    print(o[1] as Any, o.count)
}
do {
    var d = [1: 1, 2: 2, 3: 3, 4: 4, 5: 5]
    for (k, v) in d where v % 2 == 0 { d[k] = nil }
    for k in d.keys { d[k]! *= 2 }
    for i in d.indices { d.values[i] += 1 }
    print(d.values.sorted())
    while let i = d.firstIndex(where: { $0.value > 4 }) { d.remove(at: i) }
    print(d)
    d.removeAll(keepingCapacity: true)
    d[1] = 1
    print(d)
}
do {
    print([Double.nan].contains(.nan), Set([0.0, -0.0]).count, Set([Double.nan, .nan]).count, [0.0: 1][-0.0]!)
    print([1: Double.nan] == [1: .nan])
    var s = Set([Double.nan, .nan, .nan, .nan, .nan])
    s.removeFirst()
    print(s.count)
    let d = [1: Double.nan]
    print(d == d, s == s)
}
do {
    func f(_ x: some Collection<Int>) -> Bool { x.contains(7) }
    print(f(Set([7])), f(0..<Int.max), f([1: 2].keys), f(1...3), f((0..<Int.max).lazy), f(a))
}
