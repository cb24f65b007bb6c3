// ArraySlice: part of an array, under the array's own indices.

struct ArraySlice<Element>: RandomAccessCollection, MutableCollection, RangeReplaceableCollection,
    ExpressibleByArrayLiteral
{
    typealias ArrayLiteralElement = Element
    typealias Index = Int
    typealias Indices = Range<Int>
    typealias Iterator = IndexingIterator<ArraySlice<Element>>
    typealias SubSequence = ArraySlice<Element>

    var _array: [Element]
    /// The slice's index for the first element of `_array`. It is not zero once the slice has copied its part.
    var _shift: Int
    var _start: Int
    var _end: Int
}

extension ArraySlice {
    init() { self.init(_whole: Array<Element>()) }
    init(arrayLiteral elements: Element...) { self.init(_whole: elements) }
    init<S: Sequence>(_ elements: S) where S.Element == Element { self.init(_whole: elements._makeArray()) }
    init(_whole array: [Element]) { self.init(_array: array, _shift: 0, _start: 0, _end: array.count) }

    @_transparent var startIndex: Int { _start }
    @_transparent var endIndex: Int { _end }
    @_transparent var count: Int { _end._uncheckedSubtracting(_start) }
    var capacity: Int { _end &- _shift == _array.count ? _array.capacity &- (_start &- _shift) : count }

    @_transparent func index(after i: Int) -> Int { i &+ 1 }
    @_transparent func index(before i: Int) -> Int { i &- 1 }

    @_transparent func _advance(_ position: inout Int, to end: Int) -> Element? {
        let current: Int = position
        if current >= end { return .none }
        position = current._uncheckedAdding(1)
        return .some(_element(of: _array._buffer, at: current._uncheckedSubtracting(_shift)))
    }

    @_transparent subscript(index: Int) -> Element {
        get {
            _check(_start <= index && index < _end, "Index out of bounds")
            return _element(of: _array._buffer, at: index &- _shift)
        }
        _address {
            _check(_start <= index && index < _end, "Index out of bounds")
            _makeUnique()
            return UnsafeMutablePointer<Element>(_address: _address(of: _array._buffer, at: index &- _shift))
        }
    }

    subscript(bounds: Range<Int>) -> ArraySlice<Element> {
        get {
            _checkRange(bounds)
            return ArraySlice<Element>(
                _array: _array, _shift: _shift, _start: bounds.lowerBound, _end: bounds.upperBound)
        }
        set { replaceSubrange(bounds, with: newValue) }
    }

    @_transparent func _checkRange(_ bounds: Range<Int>) {
        _check(bounds.lowerBound >= _start, "ArraySlice index is out of range (before startIndex)")
        _check(bounds.lowerBound <= bounds.upperBound && bounds.upperBound <= _end, "ArraySlice index is out of range")
    }

    func _makeArray() -> [Element] {
        count == _array.count ? _array : _array._copy(from: _start &- _shift, to: _end &- _shift)
    }

    @_transparent func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> [Element] { try _filter(isIncluded) }

    @_transparent mutating func _makeUnique() {
        if !_isUnique(&_array._buffer) { _detach() }
    }

    mutating func _detach() {
        _array = _array._copy(from: _start &- _shift, to: _end &- _shift)
        _shift = _start
    }

    /// Makes `_array` unique and end where the slice does. A slice that is used as a queue drops its dead front here.
    mutating func _prepareToResize() {
        if !_isUnique(&_array._buffer) || _start &- _shift > count {
            _detach()
        } else if _end &- _shift < _array.count {
            _array._resize(from: _end &- _shift, to: _array.count, count: 0)
        }
    }

    mutating func reserveCapacity(_ minimumCapacity: Int) {
        _prepareToResize()
        _array.reserveCapacity(_start - _shift + minimumCapacity)
    }

    mutating func append(_ newElement: Element) {
        _prepareToResize()
        _array.append(newElement)
        _end &+= 1
    }

    mutating func replaceSubrange<C: Collection>(_ subrange: Range<Int>, with newElements: C)
    where C.Element == Element {
        _checkRange(subrange)
        _prepareToResize()
        let bounds: Range<Int> = Range<Int>(_from: subrange.lowerBound &- _shift, to: subrange.upperBound &- _shift)
        _array.replaceSubrange(bounds, with: newElements)
        _end = _shift &+ _array.count
    }
}

extension ArraySlice: Equatable where Element: Equatable {
    static func == (lhs: ArraySlice<Element>, rhs: ArraySlice<Element>) -> Bool {
        lhs.count == rhs.count && lhs.elementsEqual(rhs)
    }
}

extension ArraySlice: Hashable where Element: Hashable {
    func hash(into hasher: inout Hasher) { hasher._combine(elementsOf: self) }
}
