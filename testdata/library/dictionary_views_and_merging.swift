func show<K: Comparable, V>(_ d: [K: V]) { print(d.sorted { $0.key < $1.key }.map { "\($0.key)=\($0.value)" }) }
var stock = ["pear": 3, "fig": 0, "plum": 8]
let original = stock
for i in stock.values.indices { stock.values[i] *= 2 }
show(stock)
show(original.merging(["fig": 5, "lime": 1], uniquingKeysWith: +))
show(original.merging([("fig", 5), ("fig", 6)]) { _, new in new })
show(original.compactMapValues { $0 > 0 ? String($0) : nil })
show(original.filter { name, count in name.count == 4 && count > 3 })
show(Dictionary(grouping: 1...7) { $0 % 3 })
show(Dictionary(zip("abca", 1...), uniquingKeysWith: max))
show(Dictionary(uniqueKeysWithValues: original.map { ($1, $0) }))
print(stock.keys == original.keys, stock.keys.contains("fig"), stock.values.max()!, stock.min { $0.value < $1.value }!, stock.first { $0.value == 6 }!.key)
print(stock.updateValue(1, forKey: "fig") as Any, stock.updateValue(1, forKey: "kiwi") as Any, stock[stock.index(forKey: "kiwi")!])
var lists: [Int: [String]] = [1: []]
lists[1]!.append("a")
lists[2]?.append("lost")
lists[3, default: ["x"]].append("b")
let snapshot = lists
lists[1]![0] += "!"
show(lists)
show(snapshot)
var optional: [String: Int?] = ["a": nil]
optional["b"] = .some(nil)
optional["a"] = nil
print(optional, [Int: Int](), ["k": [1: "v"]].values, Set([original, original, stock]).count)
debugPrint(optional.keys, ["k": 1].values, Set([1]))
while stock.popFirst() != nil {}
stock.reserveCapacity(100)
let pairs: KeyValuePairs = ["z": 1, "a": 2, "z": 3]
print(stock.isEmpty, stock.capacity >= 100, pairs, pairs[1].key, pairs.map(\.value))
