// heap: unchecked
// max-memory: 64
// Arrays that grow, shrink and die across the sizes where the allocator changes its method.
var seed = 12345
func next(_ bound: Int) -> Int {
    seed = seed * 48271 % 2_147_483_647
    return seed % bound
}

var arrays = [[Int]](repeating: [], count: 6)
var checksum = 0
for round in 0..<120 {
    let slot = next(arrays.count)
    let length = next(1 << (6 + next(13)))
    switch next(3) {
    case 0: arrays[slot] = [Int](repeating: round, count: length)
    case 1 where arrays[slot].count < 100_000: for value in 0..<length { arrays[slot].append(value ^ round) }
    default: arrays[slot] = arrays[next(arrays.count)]
    }
    for array in arrays where !array.isEmpty {
        checksum = (checksum * 31 + array.count + array[0] + array[array.count / 2] + array[array.count - 1]) % 1_000_003
    }
}
print(checksum)
