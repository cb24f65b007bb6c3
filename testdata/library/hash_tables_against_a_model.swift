var state: UInt64 = 9
func next(_ limit: Int) -> Int {
    state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
    return Int(state >> 33) % limit
}
/// Many keys share each hash.
struct Colliding: Hashable {
    let value: Int
    func hash(into hasher: inout Hasher) { hasher.combine(value % 7) }
}
func check<Key: Hashable>(size: Int, key: (Int) -> Key) {
    var model = [Int?](repeating: nil, count: size), table: [Key: Int] = [:], set = Set<Key>()
    var saved = (model, table), faults = 0
    for step in 0..<20_000 {
        let i = next(size), k = key(i)
        switch next(6) {
        case 0: table[k] = step; set.insert(k); model[i] = step
        case 1: table[k, default: 1] += 2; set.update(with: k); model[i] = (model[i] ?? 1) + 2
        case 2: if table.removeValue(forKey: k) != model[i] { faults += 1 }; set.remove(k); model[i] = nil
        case 3: table[k]? *= -1; model[i]? *= -1
        case 4: if let at = table.index(forKey: k) { table.remove(at: at); set.remove(at: set.firstIndex(of: k)!); model[i] = nil }
        default: if table[k] != model[i] || set.contains(k) != (model[i] != nil) { faults += 1 }
        }
        if step == 9000 { saved = (model, table) }
    }
    let agrees = (0..<size).allSatisfy { table[key($0)] == model[$0] && saved.1[key($0)] == saved.0[$0] }
    print(faults, agrees, table.count, set == Set(table.keys), table.values.reduce(0, +))
}
check(size: 5) { $0 }
check(size: 14) { $0 }
check(size: 3000) { $0 << 32 }
check(size: 500) { "a key that needs its own storage \($0)" }
check(size: 200, key: Colliding.init)
check(size: 300) { [$0, $0 / 2] }

// A sliding window vacates slots without end, in indices whose positions take one, two and three bytes.
for window in [6, 190, 3000, 50_000] {
    var table: [Int: Int] = [:], faults = 0
    for i in 0..<window + max(window, 9000) {
        table[i] = -i
        if table.removeValue(forKey: i - window) != (i < window ? nil : window - i) { faults += 1 }
    }
    print(faults, table.count, table.keys.min()!, table.allSatisfy { table[$0.key] == -$0.key })
}
