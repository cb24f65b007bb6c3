// Collections of nothing, of one element, of one element many times, and of literal pairs.

struct EmptyCollection<Element>: RandomAccessCollection, MutableCollection, Equatable {
    typealias Index = Int
    typealias Indices = Range<Int>
    typealias SubSequence = EmptyCollection<Element>

    init() {}

    struct Iterator: IteratorProtocol, Sequence {
        init() {}
        mutating func next() -> Element? { .none }
    }

    func makeIterator() -> Iterator { Iterator() }
    var startIndex: Int { 0 }
    var endIndex: Int { 0 }

    subscript(position: Int) -> Element {
        get { _trap("Index out of range") }
        set { _trap("Index out of range") }
    }

    subscript(bounds: Range<Int>) -> EmptyCollection<Element> {
        get {
            _checkBounds(bounds)
            return self
        }
        set { _checkBounds(bounds) }
    }

    static func == (lhs: EmptyCollection<Element>, rhs: EmptyCollection<Element>) -> Bool { true }
}

struct CollectionOfOne<Element>: RandomAccessCollection, MutableCollection {
    typealias Index = Int
    typealias Indices = Range<Int>

    var _element: Element

    init(_ element: Element) { _element = element }

    struct Iterator: IteratorProtocol {
        var _elements: Element?

        mutating func next() -> Element? { _elements.take() }
    }

    func makeIterator() -> Iterator { Iterator(_elements: .some(_element)) }
    var startIndex: Int { 0 }
    var endIndex: Int { 1 }

    subscript(position: Int) -> Element {
        get {
            _checkIndex(position, 1)
            return _element
        }
        set {
            _checkIndex(position, 1)
            _element = newValue
        }
    }
}

struct Repeated<Element>: RandomAccessCollection {
    typealias Index = Int
    typealias Indices = Range<Int>

    let count: Int
    let repeatedValue: Element

    init(_repeating value: Element, count: Int) {
        _check(count >= 0, "Repetition count should be non-negative")
        self.count = count
        repeatedValue = value
    }

    var startIndex: Int { 0 }
    var endIndex: Int { count }

    subscript(position: Int) -> Element {
        _checkIndex(position, count)
        return repeatedValue
    }
}

func repeatElement<T>(_ element: T, count n: Int) -> Repeated<T> { Repeated<T>(_repeating: element, count: n) }

struct KeyValuePairs<Key, Value>: RandomAccessCollection, ExpressibleByDictionaryLiteral {
    typealias Element = (key: Key, value: Value)
    typealias Index = Int
    typealias Indices = Range<Int>

    let _pairs: [(Key, Value)]

    init(dictionaryLiteral elements: (Key, Value)...) { _pairs = elements }

    var startIndex: Int { 0 }
    var endIndex: Int { _pairs.count }
    subscript(position: Int) -> (key: Key, value: Value) { (key: _pairs[position].0, value: _pairs[position].1) }
}

typealias DictionaryLiteral<Key, Value> = KeyValuePairs<Key, Value>
