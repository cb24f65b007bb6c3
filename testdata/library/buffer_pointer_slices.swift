// Initializing, moving and rebinding memory, through buffers and their slices.
final class K { var v = 1 }

do {
    let b = UnsafeMutableBufferPointer<Int>.allocate(capacity: 4)
    _ = b.initialize(fromContentsOf: [4, 2, 3, 1])
    var c = b
    c.sort()
    c.reverse()
    print(Array(b), b.indices, b[1...].count)
    b[0..<2].update(repeating: 0)
    _ = b[2...].update(fromContentsOf: [8, 9])
    print(Array(b))
    b.deallocate()
}
do {
    let b = UnsafeMutableBufferPointer<String>.allocate(capacity: 4)
    b[0..<2].initialize(repeating: "a")
    _ = b[2...].initialize(from: ["b", "c"])
    print(Array(b), b[1...].moveElement(from: 1))
    b[1...].initializeElement(at: 1, to: "z")
    b[...].deinitialize()
    b.deallocate()
}
do {
    let b = UnsafeMutableBufferPointer<Int>.allocate(capacity: 2), c = UnsafeMutableBufferPointer<Int>.allocate(capacity: 2)
    b.initialize(repeating: 1)
    print(c.moveInitialize(fromContentsOf: b), b.moveInitialize(fromContentsOf: c[...]), b.update(from: [5]).index)
    c.initialize(repeating: 2)
    print(b.moveUpdate(fromContentsOf: c), Array(b), Array(b.extracting(1..<2)), Array(b.extracting(...)))
    b.deallocate()
    c.deallocate()
}
do {
    let r = UnsafeMutableRawBufferPointer.allocate(byteCount: 16, alignment: 8)
    print(r.initializeMemory(as: Int32.self, fromContentsOf: [1, 2, 3, 4]).count)
    print(r.initializeMemory(as: Int.self, from: [7]).initialized.count, r[8...].load(as: Int32.self))
    print(r[1...].loadUnaligned(as: UInt8.self))
    r[0..<8].storeBytes(of: 3, as: Int.self)
    r[8...].copyBytes(from: [1])
    r.swapAt(0, 1)
    print(Array(r), r.withMemoryRebound(to: Int.self) { $0[0] }, r[8...].bindMemory(to: Int32.self).count)
    r[0..<2] = r[2..<4]
    r.deallocate()
}
do {
    var x = 258
    withUnsafeBytes(of: &x) {
        print(Array($0.prefix(2)), $0.load(as: UInt8.self), UnsafeRawBufferPointer(rebasing: $0[1...]).count)
        print($0.baseAddress!.withMemoryRebound(to: Int.self, capacity: 1) { $0.pointee })
    }
    withUnsafeMutableBytes(of: &x) { print(UnsafeRawBufferPointer(rebasing: $0[1...]).count) }
}
withUnsafeTemporaryAllocation(byteCount: 8, alignment: 8) { $0.storeBytes(of: 1, as: Int.self); print($0.count) }
do {
    let p = UnsafeMutablePointer<Int>.allocate(capacity: 2)
    let q = UnsafePointer(p)
    print(p == q, q < p + 1, UnsafeRawPointer(p) == q, p.successor() - p, (p..<p + 2).count)
    print(UnsafeMutableRawPointer(p).moveInitializeMemory(as: Int.self, from: p, count: 0) == p)
    print(UnsafeMutableRawPointer(Optional(UnsafeMutableRawPointer(p))) != nil)
    p.deallocate()
}
do {
    let k = K()
    let u = Unmanaged.passUnretained(k)
    print(u.takeUnretainedValue().v, Unmanaged<K>.fromOpaque(u.toOpaque()).takeUnretainedValue() === k)
    withExtendedLifetime(k) {}
    var v = 1
    print(exchange(&v, with: 2), v)
}
