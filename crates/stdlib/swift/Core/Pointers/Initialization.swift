// Filling and emptying a mutable buffer pointer, or a slice of one.

protocol _TypedMemory: Collection where Index == Int {
    /// The same elements, numbered from zero.
    var _memory: UnsafeMutableBufferPointer<Element> { get }
}

extension UnsafeMutableBufferPointer: _TypedMemory {
    @_transparent var _memory: UnsafeMutableBufferPointer<Element> { self }
}

extension Slice: _TypedMemory where Base: _TypedMemory {
    var _memory: UnsafeMutableBufferPointer<Base.Element> { _base._memory.extracting(_startIndex..<_endIndex) }
}

extension _TypedMemory {
    func _place(at index: Int) -> UnsafeMutablePointer<Element> { _memory._pointer(to: index - startIndex) }

    func initializeElement(at index: Int, to value: Element) { _place(at: index).initialize(to: value) }
    func moveElement(from index: Int) -> Element { _place(at: index).move() }
    func deinitializeElement(at index: Int) { _ = moveElement(from: index) }

    func initialize(repeating value: Element) { _memory.baseAddress?.initialize(repeating: value, count: count) }
    func update(repeating value: Element) { _memory.baseAddress?.update(repeating: value, count: count) }
    func assign(repeating value: Element) { update(repeating: value) }

    @discardableResult func deinitialize() -> UnsafeMutableRawBufferPointer {
        _memory.baseAddress?.deinitialize(count: count)
        return _memory._reinterpreted()
    }

    func _fill<S: Sequence>(
        from source: S, by write: (UnsafeMutablePointer<Element>, Element) -> Void
    ) -> (unwritten: S.Iterator, index: Int) where S.Element == Element {
        var iterator: S.Iterator = source.makeIterator()
        var index: Int = startIndex
        while index < endIndex, let element = iterator.next() {
            write(_place(at: index), element)
            index += 1
        }
        return (unwritten: iterator, index: index)
    }

    func initialize<S: Sequence>(from source: S) -> (unwritten: S.Iterator, index: Int) where S.Element == Element {
        _fill(from: source) { (place: UnsafeMutablePointer<Element>, value: Element) in place.initialize(to: value) }
    }

    func update<S: Sequence>(from source: S) -> (unwritten: S.Iterator, index: Int) where S.Element == Element {
        _fill(from: source) { (place: UnsafeMutablePointer<Element>, value: Element) in place.pointee = value }
    }

    func _checkRoom(for needed: Int) { _check(needed <= count, "buffer cannot contain every element from source.") }

    func initialize<C: Collection>(fromContentsOf source: C) -> Int where C.Element == Element {
        _checkRoom(for: source.count)
        return initialize(from: source).index
    }

    /// The source may overlap this memory.
    func update<C: Collection>(fromContentsOf source: C) -> Int where C.Element == Element {
        _checkRoom(for: source.count)
        return update(from: source._makeArray()).index
    }

    func moveInitialize<Source: _TypedMemory>(fromContentsOf source: Source) -> Int where Source.Element == Element {
        _checkRoom(for: source.count)
        _copyBytes(to: _memory._start, from: source._memory._start, count: source._memory._byteCount)
        return startIndex + source.count
    }

    func moveUpdate<Source: _TypedMemory>(fromContentsOf source: Source) -> Int where Source.Element == Element {
        _checkRoom(for: source.count)
        _memory.baseAddress?.deinitialize(count: source.count)
        return moveInitialize(fromContentsOf: source)
    }

    func withMemoryRebound<T, R>(to type: T.Type, _ body: (UnsafeMutableBufferPointer<T>) throws -> R) rethrows -> R {
        try body(_memory._reinterpreted())
    }
}
