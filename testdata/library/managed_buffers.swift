// A stack with value semantics, over storage of its own.
final class Tracked {
    let id: Int
    init(_ id: Int) { self.id = id }
    deinit { print("freed", id) }
}

final class Storage<Element>: ManagedBuffer<(count: Int, room: Int), Element> {
    static func make(room: Int) -> Storage {
        unsafeDowncast(create(minimumCapacity: room) { _ in (count: 0, room: room) }, to: Storage.self)
    }

    deinit { _ = withUnsafeMutablePointers { $1.deinitialize(count: $0.pointee.count) } }
}

struct Stack<Element> {
    private var storage = Storage<Element>.make(room: 1)

    var elements: [Element] {
        storage.withUnsafeMutablePointerToElements { Array(UnsafeBufferPointer(start: $0, count: storage.header.count)) }
    }

    mutating func push(_ element: Element) {
        let count = storage.header.count
        if !isKnownUniquelyReferenced(&storage) || count == storage.header.room {
            let copy = Storage<Element>.make(room: 2 * count + 1)
            copy.withUnsafeMutablePointerToElements { $0.initialize(from: elements, count: count) }
            copy.header.count = count
            storage = copy
        }
        storage.withUnsafeMutablePointerToElements { ($0 + count).initialize(to: element) }
        storage.header.count += 1
    }
}

func run() {
    var first = Stack<Tracked>()
    for id in 1...4 { first.push(Tracked(id)) }
    var second = first
    second.push(Tracked(5))
    print(first.elements.map(\.id), second.elements.map(\.id))
}
run()
print(ManagedBuffer<Int, UInt8>.create(minimumCapacity: 9) { $0.capacity }.header >= 9)
