// heap: unchecked
// max-memory: 37
// Many arrays outgrow each size in no order, and leave its pages nearly empty.
var seed = 1
func next(_ bound: Int) -> Int {
    seed = seed * 48271 % 2_147_483_647
    return seed % bound
}

var lists = [[Int]](repeating: [], count: 100_000)
var names = [String](repeating: "", count: 5_000)
for step in 0..<2_000_000 {
    lists[next(lists.count)].append(step)
    if step % 16 == 0 { names[next(names.count)] += String(step) }
    if step % 64 == 0 { lists[next(lists.count)] = [] }
}
print(lists.reduce(0) { $1.reduce($0) { $0 &* 31 &+ $1 } })
print(names.reduce(0) { $1.utf8.reduce($0) { $0 &* 31 &+ Int($1) } })
