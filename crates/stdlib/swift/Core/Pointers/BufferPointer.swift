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

    func _swap(_ i: Int, _ j: Int) {
        if i == j { return }
        let first: Element = _pointer(to: i).move()
        _pointer(to: i).initialize(to: _pointer(to: j).move())
        _pointer(to: j).initialize(to: first)
    }

    /// The same bytes, as a buffer of another type.
    func _reinterpreted<Other: _BufferPointer>() -> Other {
        Other(_start: _start, count: _byteCount / _stride(of: Other.Element.self))
    }

    func extracting(_ bounds: Range<Int>) -> Self {
        _checkBounds(bounds)
        return Self(rebasing: Slice<Self>(base: self, bounds: bounds))
    }

    func extracting<R: RangeExpression>(_ bounds: R) -> Self where R.Bound == Int {
        extracting(bounds.relative(to: self))
    }

    func extracting(_: UnboundedRange) -> Self { self }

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

    func swapAt(_ i: Int, _ j: Int) { _swap(i, j) }

    mutating func withContiguousMutableStorageIfAvailable<R>(
        _ body: (inout UnsafeMutableBufferPointer<Element>) throws -> R
    ) rethrows -> R? {
        .some(try body(&self))
    }

    func withContiguousStorageIfAvailable<R>(_ body: (UnsafeBufferPointer<Element>) throws -> R) rethrows -> R? {
        .some(try body(_reinterpreted()))
    }
}

func withUnsafeTemporaryAllocation<T, R>(
    of type: T.Type, capacity: Int, _ body: (UnsafeMutableBufferPointer<T>) throws -> R
) rethrows -> R {
    let memory = UnsafeMutableBufferPointer<T>.allocate(capacity: capacity)
    defer { memory.deallocate() }
    return try body(memory)
}
