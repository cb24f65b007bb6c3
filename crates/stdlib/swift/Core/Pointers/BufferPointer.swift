// An address and a count, as a collection. As in Swift, indices are checked only at -Onone.

protocol _BufferPointer: RandomAccessCollection, CustomDebugStringConvertible where Index == Int {
    /// Null if there is no memory.
    var _start: _Address { get }
    init(_start: _Address, count: Int)
}

extension _BufferPointer {
    init(rebasing slice: Slice<Self>) {
        self.init(_start: _offset(slice.base._start, by: slice.startIndex, of: Element.self), count: slice.count)
    }

    init(_checking start: _Address, count: Int) {
        _check(count >= 0, "Unsafe buffer pointer with negative count")
        _check(count == 0 || start != _Address._null, "Unsafe buffer pointer has a nil start and nonzero count")
        self.init(_start: start, count: count)
    }

    @_transparent var startIndex: Int { 0 }
    @_transparent var endIndex: Int { count }
    @_transparent var _byteCount: Int { count &* _stride(of: Element.self) }

    @_transparent func _pointer(to index: Int) -> UnsafeMutablePointer<Element> {
        if _assertsAreEnabled() { _checkIndex(index, count) }
        return UnsafeMutablePointer<Element>(_address: _offset(_start, by: index, of: Element.self))
    }

    /// The same bytes, as a buffer of another type.
    func _reinterpreted<Other: _BufferPointer>() -> Other {
        Other(_start: _start, count: _byteCount / _stride(of: Other.Element.self))
    }

    func deallocate() { _freeBytes(_start) }
}

struct UnsafeBufferPointer<Element>: _BufferPointer {
    typealias Index = Int
    typealias Indices = Range<Int>

    let _start: _Address
    let count: Int
}

extension UnsafeBufferPointer {
    init(start: UnsafePointer<Element>?, count: Int) { self.init(_checking: _addressOrNull(start), count: count) }
    init(_ other: UnsafeMutableBufferPointer<Element>) { self = other._reinterpreted() }

    init(rebasing slice: Slice<UnsafeMutableBufferPointer<Element>>) {
        self.init(UnsafeMutableBufferPointer<Element>(rebasing: slice))
    }

    var baseAddress: UnsafePointer<Element>? { UnsafePointer<Element>(_nonNull: _start) }
    @_transparent subscript(i: Int) -> Element { _pointer(to: i).pointee }

    func withContiguousStorageIfAvailable<R>(_ body: (UnsafeBufferPointer<Element>) throws -> R) rethrows -> R? {
        .some(try body(self))
    }

    func withMemoryRebound<T, R>(to type: T.Type, _ body: (UnsafeBufferPointer<T>) throws -> R) rethrows -> R {
        try body(_reinterpreted())
    }
}

struct UnsafeMutableBufferPointer<Element>: _BufferPointer, MutableCollection {
    typealias Index = Int
    typealias Indices = Range<Int>

    let _start: _Address
    let count: Int
}

extension UnsafeMutableBufferPointer {
    init(start: UnsafeMutablePointer<Element>?, count: Int) {
        self.init(_checking: _addressOrNull(start), count: count)
    }
    init(mutating other: UnsafeBufferPointer<Element>) { self = other._reinterpreted() }

    static func allocate(capacity count: Int) -> UnsafeMutableBufferPointer<Element> {
        let start: _Address = UnsafeMutablePointer<Element>.allocate(capacity: count)._address
        return UnsafeMutableBufferPointer<Element>(_start: start, count: count)
    }

    var baseAddress: UnsafeMutablePointer<Element>? { UnsafeMutablePointer<Element>(_nonNull: _start) }

    @_transparent subscript(i: Int) -> Element {
        get { _pointer(to: i).pointee }
        nonmutating _address { return _pointer(to: i) }
    }

    subscript(bounds: Range<Int>) -> Slice<UnsafeMutableBufferPointer<Element>> {
        get {
            _checkBounds(bounds)
            return Slice<UnsafeMutableBufferPointer<Element>>(base: self, bounds: bounds)
        }
        nonmutating set {
            var target: UnsafeMutableBufferPointer<Element> = self
            target._overwrite(bounds, with: newValue._makeArray())
        }
    }

    func swapAt(_ i: Int, _ j: Int) {
        let first: Element = _pointer(to: i).move()
        _pointer(to: i).initialize(to: _pointer(to: j).move())
        _pointer(to: j).initialize(to: first)
    }

    func initialize(repeating repeatedValue: Element) {
        baseAddress?.initialize(repeating: repeatedValue, count: count)
    }
    func update(repeating repeatedValue: Element) { baseAddress?.update(repeating: repeatedValue, count: count) }
    func assign(repeating repeatedValue: Element) { update(repeating: repeatedValue) }
    func initializeElement(at index: Int, to value: Element) { _pointer(to: index).initialize(to: value) }
    func moveElement(from index: Int) -> Element { _pointer(to: index).move() }
    func deinitializeElement(at index: Int) { _ = moveElement(from: index) }

    func initialize<S: Sequence>(from source: S) -> (unwritten: S.Iterator, index: Int) where S.Element == Element {
        var iterator: S.Iterator = source.makeIterator()
        var index: Int = 0
        while index < count, let element = iterator.next() {
            initializeElement(at: index, to: element)
            index += 1
        }
        return (unwritten: iterator, index: index)
    }

    func initialize<C: Collection>(fromContentsOf source: C) -> Int where C.Element == Element {
        _check(source.count <= count, "buffer cannot contain every element from source.")
        return initialize(from: source).index
    }

    func update<C: Collection>(fromContentsOf source: C) -> Int where C.Element == Element {
        _check(source.count <= count, "buffer cannot contain every element from source.")
        for (index, element) in source._makeArray().enumerated() { self[index] = element }
        return source.count
    }

    @discardableResult func deinitialize() -> UnsafeMutableRawBufferPointer {
        baseAddress?.deinitialize(count: count)
        return _reinterpreted()
    }

    func withContiguousStorageIfAvailable<R>(_ body: (UnsafeBufferPointer<Element>) throws -> R) rethrows -> R? {
        .some(try body(_reinterpreted()))
    }

    func withMemoryRebound<T, R>(to type: T.Type, _ body: (UnsafeMutableBufferPointer<T>) throws -> R) rethrows -> R {
        try body(_reinterpreted())
    }
}

func withUnsafeTemporaryAllocation<T, R>(
    of type: T.Type, capacity: Int, _ body: (UnsafeMutableBufferPointer<T>) throws -> R
) rethrows -> R {
    let memory = UnsafeMutableBufferPointer<T>.allocate(capacity: capacity)
    defer { memory.deallocate() }
    return try body(memory)
}

// MARK: Bytes

protocol _RawBufferPointer: _BufferPointer where Element == UInt8 {}

extension _RawBufferPointer {
    func _pointer<T>(to type: T.Type, atByte offset: Int) -> UnsafeMutableRawPointer {
        _check(offset >= 0 && offset + _size(of: T.self) <= count, "Raw buffer access out of bounds")
        return UnsafeMutableRawPointer(_address: _start._advanced(bytes: offset))
    }

    func load<T>(fromByteOffset offset: Int = 0, as type: T.Type) -> T {
        _pointer(to: type, atByte: offset).load(as: type)
    }

    func loadUnaligned<T>(fromByteOffset offset: Int = 0, as type: T.Type) -> T {
        _pointer(to: type, atByte: offset).loadUnaligned(as: type)
    }
}

struct UnsafeRawBufferPointer: _RawBufferPointer {
    typealias Element = UInt8
    typealias Index = Int
    typealias Indices = Range<Int>

    let _start: _Address
    let count: Int
}

extension UnsafeRawBufferPointer {
    init(start: UnsafeRawPointer?, count: Int) { self.init(_checking: _addressOrNull(start), count: count) }
    init<B: _BufferPointer>(_ other: B) { self = other._reinterpreted() }

    var baseAddress: UnsafeRawPointer? { UnsafeRawPointer(_nonNull: _start) }
    @_transparent subscript(i: Int) -> UInt8 { _pointer(to: i).pointee }

    @discardableResult func bindMemory<T>(to type: T.Type) -> UnsafeBufferPointer<T> { _reinterpreted() }
    func assumingMemoryBound<T>(to type: T.Type) -> UnsafeBufferPointer<T> { _reinterpreted() }
}

struct UnsafeMutableRawBufferPointer: _RawBufferPointer, MutableCollection {
    typealias Element = UInt8
    typealias Index = Int
    typealias Indices = Range<Int>

    let _start: _Address
    let count: Int
}

extension UnsafeMutableRawBufferPointer {
    init(start: UnsafeMutableRawPointer?, count: Int) { self.init(_checking: _addressOrNull(start), count: count) }
    init<T>(_ other: UnsafeMutableBufferPointer<T>) { self = other._reinterpreted() }
    init(mutating other: UnsafeRawBufferPointer) { self = other._reinterpreted() }

    static func allocate(byteCount: Int, alignment: Int) -> UnsafeMutableRawBufferPointer {
        UnsafeMutableRawBufferPointer(_start: _allocateBytes(byteCount, alignment: alignment), count: byteCount)
    }

    var baseAddress: UnsafeMutableRawPointer? { UnsafeMutableRawPointer(_nonNull: _start) }

    @_transparent subscript(i: Int) -> UInt8 {
        get { _pointer(to: i).pointee }
        nonmutating _address { return _pointer(to: i) }
    }

    @discardableResult func bindMemory<T>(to type: T.Type) -> UnsafeMutableBufferPointer<T> { _reinterpreted() }
    func assumingMemoryBound<T>(to type: T.Type) -> UnsafeMutableBufferPointer<T> { _reinterpreted() }

    @discardableResult func initializeMemory<T>(as type: T.Type, repeating value: T) -> UnsafeMutableBufferPointer<T> {
        bindMemory(to: type).initialize(repeating: value)
        return bindMemory(to: type)
    }

    func storeBytes<T>(of value: T, toByteOffset offset: Int = 0, as type: T.Type) {
        _pointer(to: type, atByte: offset).storeBytes(of: value, as: type)
    }

    func copyMemory(from source: UnsafeRawBufferPointer) {
        _check(source.count <= count, "UnsafeMutableRawBufferPointer.copyMemory source has too many elements")
        _copyBytes(to: _start, from: source._start, count: source.count)
    }

    func copyBytes<C: Collection>(from source: C) where C.Element == UInt8 {
        _ = bindMemory(to: UInt8.self).initialize(fromContentsOf: source)
    }
}

func withUnsafeMutableBytes<T, R>(
    of value: inout T, _ body: (UnsafeMutableRawBufferPointer) throws -> R
) rethrows -> R {
    try body(UnsafeMutableRawBufferPointer(_start: _addressOf(&value), count: _size(of: T.self)))
}

func withUnsafeBytes<T, R>(of value: inout T, _ body: (UnsafeRawBufferPointer) throws -> R) rethrows -> R {
    try body(UnsafeRawBufferPointer(_start: _addressOf(&value), count: _size(of: T.self)))
}

func withUnsafeBytes<T, R>(of value: T, _ body: (UnsafeRawBufferPointer) throws -> R) rethrows -> R {
    var copy: T = value
    return try withUnsafeBytes(of: &copy, body)
}
