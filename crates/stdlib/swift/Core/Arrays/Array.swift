// Array: one buffer, shared until it is changed.

struct Array<Element>: RandomAccessCollection, MutableCollection, RangeReplaceableCollection,
    ExpressibleByArrayLiteral
{
    typealias ArrayLiteralElement = Element
    typealias Index = Int
    typealias Indices = Range<Int>
    typealias Iterator = IndexingIterator<[Element]>
    typealias SubSequence = ArraySlice<Element>

    var _buffer: _Buffer<Element>
}

// MARK: Making

extension Array {
    @_transparent init() { _buffer = _emptyBuffer() }
    @_transparent init(arrayLiteral elements: Element...) { self = elements }
    @_transparent init<S: Sequence>(_ elements: S) where S.Element == Element { self = elements._makeArray() }

    @_transparent init(_capacity capacity: Int) {
        _buffer = capacity > 0 ? _allocateBuffer(capacity: capacity) : _emptyBuffer()
    }

    init(repeating repeatedValue: Element, count: Int) {
        _check(count >= 0, "Can't construct Array with count < 0")
        let buffer: _Buffer<Element> = _allocateBuffer(capacity: count)
        var position: Int = 0
        while position < count {
            _initializeElement(of: buffer, at: position, repeatedValue)
            position = position._uncheckedAdding(1)
        }
        _setCount(of: buffer, to: count)
        _buffer = buffer
    }

    init(
        unsafeUninitializedCapacity capacity: Int,
        initializingWith initializer: (inout UnsafeMutableBufferPointer<Element>, inout Int) throws -> Void
    ) rethrows {
        _check(capacity >= 0, "Can't construct Array with count < 0")
        let buffer: _Buffer<Element> = _allocateBuffer(capacity: capacity)
        var elements = UnsafeMutableBufferPointer<Element>(_start: _address(of: buffer, at: 0), count: capacity)
        var initialized: Int = 0
        defer {
            _check(
                initialized >= 0 && initialized <= capacity,
                "Initialized count set to greater than specified capacity.")
            _setCount(of: buffer, to: initialized)
        }
        try initializer(&elements, &initialized)
        _buffer = buffer
    }

    @_transparent func _makeArray() -> [Element] { self }

    /// A copy of the elements in `start..<end`, which must be in bounds.
    func _copy(from start: Int, to end: Int) -> [Element] {
        Array<Element>(_buffer: _copyOfBuffer(_buffer, from: start, count: end &- start, capacity: end &- start))
    }
}

// MARK: Elements

extension Array {
    @_transparent var count: Int { _count(of: _buffer) }
    @_transparent var isEmpty: Bool { _count(of: _buffer) == 0 }
    @_transparent var startIndex: Int { 0 }
    @_transparent var endIndex: Int { _count(of: _buffer) }
    @_transparent var indices: Range<Int> { Range<Int>(_from: 0, to: _count(of: _buffer)) }
    var capacity: Int { _capacity(of: _buffer) }

    @_transparent func index(after i: Int) -> Int { i &+ 1 }
    @_transparent func index(before i: Int) -> Int { i &- 1 }

    @_transparent func _advance(_ position: inout Int, to end: Int) -> Element? {
        let current: Int = position
        if current >= end { return .none }
        position = current._uncheckedAdding(1)
        return .some(_element(of: _buffer, at: current))
    }

    @_transparent subscript(index: Int) -> Element {
        get {
            _checkIndex(index, _count(of: _buffer))
            return _element(of: _buffer, at: index)
        }
        _address {
            _checkIndex(index, _count(of: _buffer))
            _makeUnique()
            return UnsafeMutablePointer<Element>(_address: _address(of: _buffer, at: index))
        }
    }

    subscript(bounds: Range<Int>) -> ArraySlice<Element> {
        get {
            _checkRange(bounds)
            return ArraySlice<Element>(_array: self, _shift: 0, _start: bounds.lowerBound, _end: bounds.upperBound)
        }
        set { replaceSubrange(bounds, with: newValue) }
    }

    @_transparent func _checkRange(_ bounds: Range<Int>) {
        _check(bounds.lowerBound >= 0, "Negative Array index is out of range")
        _check(bounds.lowerBound <= bounds.upperBound && bounds.upperBound <= count, "Array index is out of range")
    }

    var first: Element? { isEmpty ? .none : .some(_element(of: _buffer, at: 0)) }
    var last: Element? { isEmpty ? .none : .some(_element(of: _buffer, at: count &- 1)) }

    mutating func swapAt(_ i: Int, _ j: Int) {
        // As in Swift, even if the index is out of range.
        if i == j { return }
        _checkIndex(i, count)
        _checkIndex(j, count)
        _makeUnique()
        _swapElements(of: _buffer, i, j)
    }

    @_transparent func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> [Element] { try _filter(isIncluded) }
}

// MARK: Growing

extension Array {
    @_transparent mutating func _makeUnique() {
        if !_isUnique(&_buffer) { _buffer = _unshared(_buffer) }
    }

    @_transparent mutating func _makeUnique(capacity needed: Int) {
        if !_isUnique(&_buffer) || _capacity(of: _buffer) < needed { _makeRoom(in: &_buffer, needed: needed) }
    }

    mutating func reserveCapacity(_ minimumCapacity: Int) { _makeUnique(capacity: minimumCapacity) }

    mutating func append(_ newElement: Element) {
        let position: Int = _count(of: _buffer)
        _makeUnique(capacity: position._uncheckedAdding(1))
        _append(newElement, at: position)
    }

    /// The buffer must be unique, and have just so many elements and room for another.
    @_transparent func _append(_ newElement: Element, at position: Int) {
        _initializeElement(of: _buffer, at: position, newElement)
        _setCount(of: _buffer, to: position._uncheckedAdding(1))
    }

    mutating func append<S: Sequence>(contentsOf newElements: S) where S.Element == Element {
        if _isSameType(S.self, Array<Element>.self) {
            let other: [Element] = _same(newElements)
            _append(from: other._buffer, at: 0, count: other.count)
        } else if _isSameType(S.self, ArraySlice<Element>.self) {
            let other: ArraySlice<Element> = _same(newElements)
            _append(from: other._array._buffer, at: other._start &- other._shift, count: other.count)
        } else {
            _makeUnique(capacity: count + newElements.underestimatedCount)
            if S.self is any _ExactlyCounted.Type {
                var position: Int = count
                for element in newElements {
                    _initializeElement(of: _buffer, at: position, element)
                    position = position._uncheckedAdding(1)
                }
                _setCount(of: _buffer, to: position)
            } else {
                for element in newElements { append(element) }
            }
        }
    }

    mutating func _append(from source: _Buffer<Element>, at start: Int, count added: Int) {
        if added == 0 { return }
        let position: Int = count
        _makeUnique(capacity: position &+ added)
        _copyElements(from: source, at: start, to: _buffer, at: position, count: added)
        _setCount(of: _buffer, to: position &+ added)
    }

    mutating func insert(_ newElement: Element, at i: Int) {
        _checkRange(Range<Int>(_from: i, to: i))
        _resize(from: i, to: i, count: 1)
        _initializeElement(of: _buffer, at: i, newElement)
    }

    mutating func replaceSubrange<C: Collection>(_ subrange: Range<Int>, with newElements: C)
    where C.Element == Element {
        _check(subrange.lowerBound >= 0, "Array replace: subrange start is negative")
        _check(
            subrange.lowerBound <= subrange.upperBound && subrange.upperBound <= count,
            "Array replace: subrange extends past the end")
        // Gathered first, so that none of the program's code runs while the gap is open.
        let added: [Element] = newElements._makeArray()
        _resize(from: subrange.lowerBound, to: subrange.upperBound, count: added.count)
        _copyElements(from: added._buffer, at: 0, to: _buffer, at: subrange.lowerBound, count: added.count)
    }

    /// Replaces the elements in `start..<end` with a gap of `length` places, which the caller must fill.
    mutating func _resize(from start: Int, to end: Int, count length: Int) {
        let tail: Int = count &- end
        _makeUnique(capacity: start &+ length &+ tail)
        _destroyElements(of: _buffer, from: start, to: end)
        if end != start &+ length { _slideElements(of: _buffer, from: end, to: start &+ length, count: tail) }
        _setCount(of: _buffer, to: start &+ length &+ tail)
    }

    static func + (lhs: [Element], rhs: [Element]) -> [Element] {
        var result: [Element] = lhs
        result._append(from: rhs._buffer, at: 0, count: rhs.count)
        return result
    }

    @_transparent static func += (lhs: inout [Element], rhs: [Element]) {
        // For `+= [element]`, the optimizer then does without the literal's array.
        if rhs.count == 1 { return lhs.append(_element(of: rhs._buffer, at: 0)) }
        lhs._append(from: rhs._buffer, at: 0, count: rhs.count)
    }
}

// MARK: Shrinking

extension Array {
    @discardableResult mutating func remove(at index: Int) -> Element {
        _checkIndex(index, count)
        _makeUnique()
        let element: Element = _takeElement(of: _buffer, at: index)
        _closeGap(in: &_buffer, at: index, count: 1)
        return element
    }

    @discardableResult mutating func removeLast() -> Element {
        _check(!isEmpty, "Can't remove last element from an empty collection")
        _makeUnique()
        let newCount: Int = count._uncheckedSubtracting(1)
        _setCount(of: _buffer, to: newCount)
        return _takeElement(of: _buffer, at: newCount)
    }

    mutating func removeFirst(_ k: Int) {
        if _index(removingFirst: k) == 0 { return }
        _makeUnique()
        _destroyElements(of: _buffer, from: 0, to: k)
        _closeGap(in: &_buffer, at: 0, count: k)
    }

    mutating func popLast() -> Element? { isEmpty ? .none : .some(removeLast()) }

    mutating func removeSubrange(_ bounds: Range<Int>) {
        _checkRange(bounds)
        _resize(from: bounds.lowerBound, to: bounds.upperBound, count: 0)
    }

    mutating func removeAll(keepingCapacity keepCapacity: Bool = false) {
        if keepCapacity && _isUnique(&_buffer) {
            _destroyElements(of: _buffer, from: 0, to: count)
            _setCount(of: _buffer, to: 0)
        } else {
            self = Array<Element>(_capacity: keepCapacity ? capacity : 0)
        }
    }
}

// MARK: Conformances

extension Array {
    /// As in Swift, a collection equals its own copy even if it holds a NaN.
    @_transparent func _isIdentical(to other: [Element]) -> Bool { _firstAddress == other._firstAddress }
}

extension Array: Equatable where Element: Equatable {
    static func == (lhs: [Element], rhs: [Element]) -> Bool {
        let count: Int = lhs.count
        if count != rhs.count { return false }
        if lhs._isIdentical(to: rhs) { return true }
        for position in 0..<count {
            let element: Element = _element(of: lhs._buffer, at: position)
            if element != _element(of: rhs._buffer, at: position) { return false }
        }
        return true
    }
}

extension Array: Hashable where Element: Hashable {
    func hash(into hasher: inout Hasher) { hasher._combine(elementsOf: self) }
}

// MARK: For the compiler

func _arrayConvert<A, B>(_ source: [A]) -> [B] { source.map { (element: A) -> B in element as! B } }

func _arrayCast<A, B>(_ source: [A]) -> [B]? {
    var result: [B] = Array<B>(_capacity: source.count)
    for element in source {
        guard let converted = element as? B else { return nil }
        result.append(converted)
    }
    return result
}

func _arrayPointer<T>(_ array: inout [T]) -> _Address {
    array._makeUnique()
    return _address(of: array._buffer, at: 0)
}

func _constantArrayPointer<T>(_ array: [T]) -> _Address { return _address(of: array._buffer, at: 0) }
