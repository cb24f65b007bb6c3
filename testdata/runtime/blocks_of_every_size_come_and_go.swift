// heap: unchecked
// max-memory: 28
// Each phase replaces, grows and shortens buffers of its own range of sizes. No block may overlap another, or be lost.
var seed = 5
func next(_ bound: Int) -> Int {
    seed = seed * 48271 % 2_147_483_647
    return seed % bound
}

var buffers = [[UInt8]](repeating: [], count: 30_000)
var digest = 0
for phase in 0..<60 {
    let longest = 16 << next(16), used = min(buffers.count, 12_000_000 / longest)
    for index in used..<buffers.count where next(16) > 0 { buffers[index] = [] }
    for step in 0..<used * 2 {
        let index = next(used)
        digest = digest &* 31 &+ Int(buffers[index].first ?? 0) &+ Int(buffers[index].last ?? 1)
        switch next(6) {
        case 0, 1, 2: buffers[index] = [UInt8](repeating: UInt8(step & 255), count: next(longest))
        case 3: buffers[index] += [UInt8](repeating: UInt8(phase), count: next(longest / 4))
        case 4: buffers[index].removeFirst(min(8, buffers[index].count))
        default: buffers[index] = []
        }
    }
}
print(buffers.reduce(digest) { $1.reduce($0) { $0 &* 31 &+ Int($1) } })
