// ContiguousArray: an Array under another name, since every Array is contiguous.

struct ContiguousArray<Element>: RandomAccessCollection, MutableCollection, RangeReplaceableCollection,
    ExpressibleByArrayLiteral
{
    typealias ArrayLiteralElement = Element
    typealias Index = Int
    typealias Indices = Range<Int>
    typealias Iterator = IndexingIterator<ContiguousArray<Element>>
    typealias SubSequence = ArraySlice<Element>

    var _array: [Element]

    init() { _array = Array<Element>() }
    init(arrayLiteral elements: Element...) { _array = elements }
    init<S: Sequence>(_ elements: S) where S.Element == Element { _array = elements._makeArray() }
    init(repeating repeatedValue: Element, count: Int) {
        _array = Array<Element>(repeating: repeatedValue, count: count)
    }

    init(
        unsafeUninitializedCapacity capacity: Int,
        initializingWith initializer: (inout UnsafeMutableBufferPointer<Element>, inout Int) throws -> Void
    ) rethrows {
        _array = try Array<Element>(unsafeUninitializedCapacity: capacity, initializingWith: initializer)
    }

    @_transparent var startIndex: Int { 0 }
    @_transparent var endIndex: Int { _array.count }
    @_transparent var count: Int { _array.count }
    var capacity: Int { _array.capacity }

    @_transparent subscript(index: Int) -> Element {
        get { _array[index] }
        _address { return UnsafeMutablePointer<Element>(_address: _addressOf(&_array[index])) }
    }

    subscript(bounds: Range<Int>) -> ArraySlice<Element> {
        get { _array[bounds] }
        set { _array[bounds] = newValue }
    }

    @_transparent func _advance(_ position: inout Int, to end: Int) -> Element? { _array._advance(&position, to: end) }
    func _makeArray() -> [Element] { _array }
    func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> [Element] { try _array._filter(isIncluded) }

    mutating func swapAt(_ i: Int, _ j: Int) { _array.swapAt(i, j) }
    mutating func reserveCapacity(_ minimumCapacity: Int) { _array.reserveCapacity(minimumCapacity) }
    mutating func append(_ newElement: Element) { _array.append(newElement) }
    mutating func insert(_ newElement: Element, at i: Int) { _array.insert(newElement, at: i) }
    @discardableResult mutating func remove(at index: Int) -> Element { _array.remove(at: index) }
    @discardableResult mutating func removeLast() -> Element { _array.removeLast() }
    mutating func popLast() -> Element? { _array.popLast() }

    mutating func append<S: Sequence>(contentsOf newElements: S) where S.Element == Element {
        _array.append(contentsOf: newElements)
    }

    mutating func replaceSubrange<C: Collection>(_ subrange: Range<Int>, with newElements: C)
    where C.Element == Element {
        _array.replaceSubrange(subrange, with: newElements)
    }
}

extension ContiguousArray: Equatable where Element: Equatable {
    static func == (lhs: ContiguousArray<Element>, rhs: ContiguousArray<Element>) -> Bool { lhs._array == rhs._array }
}

extension ContiguousArray: Hashable where Element: Hashable {
    func hash(into hasher: inout Hasher) { _array.hash(into: &hasher) }
}
