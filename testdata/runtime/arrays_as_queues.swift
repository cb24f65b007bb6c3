// heap: unchecked
// max-memory: 32
// Arrays lose their fronts while they grow, shrink, are copied and die; more at once than the allocator keeps track of.
var seed = 7
func next(_ bound: Int) -> Int {
    seed = seed * 48271 % 2_147_483_647
    return seed % bound
}

func exercise<Element>(make: (Int) -> Element, read: (Element) -> Int) {
    var queues = [[Element]](repeating: [], count: 12)
    var checksum = 0
    for step in 0..<1500 {
        let slot = next(queues.count), length = next(1 << (2 + next(9)))
        switch next(9) {
        case 0, 1, 2: for i in 0..<length { queues[slot].append(make(step + i)) }
        case 3, 4: for _ in 0..<min(length, queues[slot].count) { checksum += read(queues[slot].removeFirst()) }
        case 5: queues[slot].removeFirst(min(length, queues[slot].count))
        case 6 where !queues[slot].isEmpty: for _ in 0..<length { queues[slot].append(queues[slot].remove(at: 0)) }
        case 8 where step % 2 == 0 && !queues[slot].isEmpty:
            for _ in 0..<length { queues[slot].append(queues[slot].remove(at: next(queues[slot].count))) }
            checksum = queues[slot].reduce(checksum) { ($0 * 31 + read($1)) % 1_000_003 }
        case 7: queues[slot].reserveCapacity(step % 50 == 0 ? 40_000 : length)
        default: queues[slot] = queues[next(queues.count)]
        }
        for queue in queues where !queue.isEmpty {
            checksum = (checksum * 31 + queue.count + read(queue[0]) + read(queue[queue.count - 1])) % 1_000_003
        }
    }
    print(checksum)
}
exercise(make: { $0 }, read: { $0 })
exercise(make: { Int16($0) }, read: { Int($0) })
exercise(make: { ([$0], 1.5) }, read: { $0.0[0] })

// A short queue stays at the start of ample room.
var queue = Array(0..<100)
queue.reserveCapacity(8_000_000)
for _ in 0..<7_000_000 { queue.append(queue.removeFirst() + 1) }
print(queue[0], queue[99])
