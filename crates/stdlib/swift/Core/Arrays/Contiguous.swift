// The memory of the three kinds of array, lent as pointers.

protocol _ContiguousElements: MutableCollection, RandomAccessCollection {
    /// The buffer, and the position in it of the first element.
    var _storage: (_Buffer<Element>, Int) { get }
    mutating func _makeUnique()
}

extension Array: _ContiguousElements {
    @_transparent var _storage: (_Buffer<Element>, Int) { (_buffer, 0) }
}

extension ArraySlice: _ContiguousElements {
    @_transparent var _storage: (_Buffer<Element>, Int) { (_array._buffer, _start &- _shift) }
}

extension ContiguousArray: _ContiguousElements {
    @_transparent var _storage: (_Buffer<Element>, Int) { _array._storage }
    mutating func _makeUnique() { _array._makeUnique() }
}

extension _ContiguousElements {
    /// Where the first element is, for as long as the array lives unchanged.
    @_transparent var _firstAddress: _Address { return _address(of: _storage.0, at: _storage.1) }

    mutating func reverse() {
        if count < 2 { return }
        _makeUnique()
        _reverseElements(of: _storage.0, from: _storage.1, to: _storage.1 &+ count)
    }

    func withUnsafeBufferPointer<R>(_ body: (UnsafeBufferPointer<Element>) throws -> R) rethrows -> R {
        defer { _keepAlive(self) }
        return try body(UnsafeBufferPointer<Element>(_start: _firstAddress, count: count))
    }

    mutating func withUnsafeMutableBufferPointer<R>(
        _ body: (inout UnsafeMutableBufferPointer<Element>) throws -> R
    ) rethrows -> R {
        _makeUnique()
        defer { _keepAlive(self) }
        var elements = UnsafeMutableBufferPointer<Element>(_start: _firstAddress, count: count)
        return try body(&elements)
    }

    func withUnsafeBytes<R>(_ body: (UnsafeRawBufferPointer) throws -> R) rethrows -> R {
        try withUnsafeBufferPointer { (elements: UnsafeBufferPointer<Element>) throws -> R in
            try body(elements._reinterpreted())
        }
    }

    mutating func withUnsafeMutableBytes<R>(_ body: (UnsafeMutableRawBufferPointer) throws -> R) rethrows -> R {
        try withUnsafeMutableBufferPointer { (elements: inout UnsafeMutableBufferPointer<Element>) throws -> R in
            try body(elements._reinterpreted())
        }
    }

    func withContiguousStorageIfAvailable<R>(_ body: (UnsafeBufferPointer<Element>) throws -> R) rethrows -> R? {
        .some(try withUnsafeBufferPointer(body))
    }

    mutating func withContiguousMutableStorageIfAvailable<R>(
        _ body: (inout UnsafeMutableBufferPointer<Element>) throws -> R
    ) rethrows -> R? {
        .some(try withUnsafeMutableBufferPointer(body))
    }
}
