// An address and a count of bytes, as a collection.

struct UnsafeRawBufferPointer: _BufferPointer, _ConstantRawMemory {
    typealias Element = UInt8
    typealias Index = Int
    typealias Indices = Range<Int>

    let _start: _Address
    let count: Int
}

extension UnsafeRawBufferPointer {
    init(start: UnsafeRawPointer?, count: Int) { self.init(_checking: _addressOrNull(start), count: count) }
    init<B: _BufferPointer>(_ other: B) { self = other._reinterpreted() }
    init(rebasing slice: Slice<UnsafeMutableRawBufferPointer>) { self = slice._bytes._reinterpreted() }

    var _bytes: UnsafeMutableRawBufferPointer { _reinterpreted() }
    var baseAddress: UnsafeRawPointer? { UnsafeRawPointer(_nonNull: _start) }
    @_transparent subscript(i: Int) -> UInt8 { _pointer(to: i).pointee }
}

struct UnsafeMutableRawBufferPointer: _BufferPointer, _MutableRawMemory, MutableCollection {
    typealias Element = UInt8
    typealias Index = Int
    typealias Indices = Range<Int>

    let _start: _Address
    let count: Int
}

extension UnsafeMutableRawBufferPointer {
    init(start: UnsafeMutableRawPointer?, count: Int) { self.init(_checking: _addressOrNull(start), count: count) }
    init(_ other: UnsafeMutableRawBufferPointer) { self = other }
    init<T>(_ other: UnsafeMutableBufferPointer<T>) { self = other._reinterpreted() }
    init(mutating other: UnsafeRawBufferPointer) { self = other._bytes }

    static func allocate(byteCount: Int, alignment: Int) -> UnsafeMutableRawBufferPointer {
        UnsafeMutableRawBufferPointer(_start: _allocateBytes(byteCount, alignment: alignment), count: byteCount)
    }

    var _bytes: UnsafeMutableRawBufferPointer { self }
    var baseAddress: UnsafeMutableRawPointer? { UnsafeMutableRawPointer(_nonNull: _start) }
    func swapAt(_ i: Int, _ j: Int) { _swap(i, j) }

    @_transparent subscript(i: Int) -> UInt8 {
        get { _pointer(to: i).pointee }
        nonmutating _address { return _pointer(to: i) }
    }

    subscript(bounds: Range<Int>) -> Slice<UnsafeMutableRawBufferPointer> {
        get {
            _checkBounds(bounds)
            return Slice<UnsafeMutableRawBufferPointer>(base: self, bounds: bounds)
        }
        nonmutating set {
            _check(bounds.count == newValue.count, "Cannot replace a slice of a buffer with one of another size")
            extracting(bounds).copyMemory(from: newValue._bytes._reinterpreted())
        }
    }

    func copyMemory(from source: UnsafeRawBufferPointer) {
        _check(source.count <= count, "UnsafeMutableRawBufferPointer.copyMemory source has too many elements")
        _copyBytes(to: _start, from: source._start, count: source.count)
    }
}

// MARK: Reading, from a buffer or a slice of one

protocol _RawMemory: Collection where Index == Int, Element == UInt8 {
    /// The same bytes, numbered from zero.
    var _bytes: UnsafeMutableRawBufferPointer { get }
}

protocol _ConstantRawMemory: _RawMemory {}
protocol _MutableRawMemory: _RawMemory {}

extension Slice: _RawMemory where Base: _RawMemory {
    var _bytes: UnsafeMutableRawBufferPointer { _base._bytes.extracting(_startIndex..<_endIndex) }
}

extension Slice: _ConstantRawMemory where Base: _ConstantRawMemory {}
extension Slice: _MutableRawMemory where Base: _MutableRawMemory {}

extension _RawMemory {
    func _pointer<T>(to type: T.Type, atByte offset: Int) -> UnsafeMutableRawPointer {
        _check(offset >= 0 && offset + _size(of: T.self) <= count, "Raw buffer access out of bounds")
        return UnsafeMutableRawPointer(_address: _bytes._start._advanced(bytes: offset))
    }

    func load<T>(fromByteOffset offset: Int = 0, as type: T.Type) -> T {
        _pointer(to: type, atByte: offset).load(as: type)
    }

    func loadUnaligned<T>(fromByteOffset offset: Int = 0, as type: T.Type) -> T {
        _pointer(to: type, atByte: offset).loadUnaligned(as: type)
    }
}

extension _ConstantRawMemory {
    @discardableResult func bindMemory<T>(to type: T.Type) -> UnsafeBufferPointer<T> { _bytes._reinterpreted() }
    func assumingMemoryBound<T>(to type: T.Type) -> UnsafeBufferPointer<T> { bindMemory(to: type) }

    func withMemoryRebound<T, R>(to type: T.Type, _ body: (UnsafeBufferPointer<T>) throws -> R) rethrows -> R {
        try body(bindMemory(to: type))
    }
}

// MARK: Writing

extension _MutableRawMemory {
    @discardableResult func bindMemory<T>(to type: T.Type) -> UnsafeMutableBufferPointer<T> { _bytes._reinterpreted() }
    func assumingMemoryBound<T>(to type: T.Type) -> UnsafeMutableBufferPointer<T> { bindMemory(to: type) }

    func withMemoryRebound<T, R>(to type: T.Type, _ body: (UnsafeMutableBufferPointer<T>) throws -> R) rethrows -> R {
        try body(bindMemory(to: type))
    }

    @discardableResult func initializeMemory<T>(as type: T.Type, repeating value: T) -> UnsafeMutableBufferPointer<T> {
        bindMemory(to: type).initialize(repeating: value)
        return bindMemory(to: type)
    }

    func initializeMemory<S: Sequence>(
        as type: S.Element.Type, from source: S
    ) -> (unwritten: S.Iterator, initialized: UnsafeMutableBufferPointer<S.Element>) {
        let (unwritten, end): (S.Iterator, Int) = bindMemory(to: type).initialize(from: source)
        return (unwritten: unwritten, initialized: bindMemory(to: type).extracting(0..<end))
    }

    @discardableResult func initializeMemory<C: Collection>(
        as type: C.Element.Type, fromContentsOf source: C
    ) -> UnsafeMutableBufferPointer<C.Element> {
        bindMemory(to: type).extracting(0..<bindMemory(to: type).initialize(fromContentsOf: source))
    }

    @discardableResult func moveInitializeMemory<Source: _TypedMemory>(
        as type: Source.Element.Type, fromContentsOf source: Source
    ) -> UnsafeMutableBufferPointer<Source.Element> {
        bindMemory(to: type).extracting(0..<bindMemory(to: type).moveInitialize(fromContentsOf: source))
    }

    func storeBytes<T>(of value: T, toByteOffset offset: Int = 0, as type: T.Type) {
        _pointer(to: type, atByte: offset).storeBytes(of: value, as: type)
    }

    func copyBytes<C: Collection>(from source: C) where C.Element == UInt8 {
        _ = bindMemory(to: UInt8.self).update(fromContentsOf: source)
    }
}

// MARK: Lending

func withUnsafeTemporaryAllocation<R>(
    byteCount: Int, alignment: Int, _ body: (UnsafeMutableRawBufferPointer) throws -> R
) rethrows -> R {
    let memory = UnsafeMutableRawBufferPointer.allocate(byteCount: byteCount, alignment: alignment)
    defer { memory.deallocate() }
    return try body(memory)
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
