// `lazy`, and the lazy `map` and `filter`.

protocol LazySequenceProtocol: Sequence {
    associatedtype Elements: Sequence = Self where Elements.Element == Element
    var elements: Elements { get }
}

protocol LazyCollectionProtocol: Collection, LazySequenceProtocol where Elements: Collection {}

extension LazySequenceProtocol where Elements == Self {
    @_transparent var elements: Self { self }
}

extension Sequence {
    @_transparent var lazy: LazySequence<Self> { LazySequence<Self>(_base: self) }
}

extension LazySequenceProtocol {
    @_transparent var lazy: LazySequence<Elements> { LazySequence<Elements>(_base: elements) }

    func map<U>(_ transform: @escaping (Element) -> U) -> LazyMapSequence<Elements, U> {
        LazyMapSequence<Elements, U>(_base: elements, _transform: transform)
    }

    func filter(_ isIncluded: @escaping (Element) -> Bool) -> LazyFilterSequence<Elements> {
        LazyFilterSequence<Elements>(_base: elements, _predicate: isIncluded)
    }

    func compactMap<U>(
        _ transform: @escaping (Element) -> U?
    ) -> LazyMapSequence<LazyFilterSequence<LazyMapSequence<Elements, U?>>, U> {
        let results = LazyMapSequence<Elements, U?>(_base: elements, _transform: transform)
        let present = LazyFilterSequence<LazyMapSequence<Elements, U?>>(
            _base: results, _predicate: { (result: U?) -> Bool in result != nil })
        return LazyMapSequence<LazyFilterSequence<LazyMapSequence<Elements, U?>>, U>(
            _base: present, _transform: { (result: U?) -> U in result! })
    }

    func flatMap<Segment: Sequence>(
        _ transform: @escaping (Element) -> Segment
    ) -> LazySequence<FlattenSequence<LazyMapSequence<Elements, Segment>>> {
        let segments = LazyMapSequence<Elements, Segment>(_base: elements, _transform: transform)
        return FlattenSequence<LazyMapSequence<Elements, Segment>>(_base: segments).lazy
    }
}

extension LazySequenceProtocol where Elements: LazySequenceProtocol {
    @_transparent var lazy: Elements { elements }
}

extension Slice: LazySequenceProtocol where Base: LazySequenceProtocol {}
extension ReversedCollection: LazySequenceProtocol where Base: LazySequenceProtocol {}

// MARK: LazySequence

struct LazySequence<Base: Sequence>: LazySequenceProtocol {
    typealias Element = Base.Element
    typealias Elements = Base
    typealias Iterator = Base.Iterator

    let _base: Base

    @_transparent var elements: Base { _base }
    func makeIterator() -> Base.Iterator { _base.makeIterator() }
    var underestimatedCount: Int { _base.underestimatedCount }
    func _containsWithoutScanning(_ element: Base.Element) -> Bool? { _base._containsWithoutScanning(element) }
}

extension LazySequence: Collection, LazyCollectionProtocol where Base: Collection {
    typealias Index = Base.Index
    typealias Indices = Base.Indices
    typealias SubSequence = Slice<LazySequence<Base>>

    var startIndex: Base.Index { _base.startIndex }
    var endIndex: Base.Index { _base.endIndex }
    func index(after i: Base.Index) -> Base.Index { _base.index(after: i) }
    func index(_ i: Base.Index, offsetBy distance: Int) -> Base.Index { _base.index(i, offsetBy: distance) }
    func distance(from start: Base.Index, to end: Base.Index) -> Int { _base.distance(from: start, to: end) }
    var indices: Base.Indices { _base.indices }
    var count: Int { _base.count }
    var isEmpty: Bool { _base.isEmpty }
    subscript(position: Base.Index) -> Base.Element { _base[position] }

    func index(_ i: Base.Index, offsetBy distance: Int, limitedBy limit: Base.Index) -> Base.Index? {
        _base.index(i, offsetBy: distance, limitedBy: limit)
    }
}

extension LazySequence: BidirectionalCollection where Base: BidirectionalCollection {
    func index(before i: Base.Index) -> Base.Index { _base.index(before: i) }
}

extension LazySequence: RandomAccessCollection where Base: RandomAccessCollection {}

// MARK: Map

struct LazyMapSequence<Base: Sequence, Element>: LazySequenceProtocol {
    typealias Elements = LazyMapSequence<Base, Element>

    let _base: Base
    let _transform: (Base.Element) -> Element

    struct Iterator: IteratorProtocol, Sequence {
        var _base: Base.Iterator
        let _transform: (Base.Element) -> Element

        var base: Base.Iterator { _base }

        mutating func next() -> Element? {
            guard let element = _base.next() else { return .none }
            return .some(_transform(element))
        }
    }

    func makeIterator() -> Iterator { Iterator(_base: _base.makeIterator(), _transform: _transform) }
    var underestimatedCount: Int { _base.underestimatedCount }

    func map<U>(_ transform: @escaping (Element) -> U) -> LazyMapSequence<Base, U> {
        let first: (Base.Element) -> Element = _transform
        return LazyMapSequence<Base, U>(_base: _base) { (element: Base.Element) -> U in transform(first(element)) }
    }
}

extension LazyMapSequence: Collection, LazyCollectionProtocol where Base: Collection {
    typealias Index = Base.Index
    typealias Indices = Base.Indices
    typealias SubSequence = LazyMapSequence<Base.SubSequence, Element>

    var startIndex: Base.Index { _base.startIndex }
    var endIndex: Base.Index { _base.endIndex }
    func index(after i: Base.Index) -> Base.Index { _base.index(after: i) }
    func index(_ i: Base.Index, offsetBy distance: Int) -> Base.Index { _base.index(i, offsetBy: distance) }
    func distance(from start: Base.Index, to end: Base.Index) -> Int { _base.distance(from: start, to: end) }
    var indices: Base.Indices { _base.indices }
    var count: Int { _base.count }
    var isEmpty: Bool { _base.isEmpty }
    subscript(position: Base.Index) -> Element { _transform(_base[position]) }

    func index(_ i: Base.Index, offsetBy distance: Int, limitedBy limit: Base.Index) -> Base.Index? {
        _base.index(i, offsetBy: distance, limitedBy: limit)
    }

    subscript(bounds: Range<Base.Index>) -> LazyMapSequence<Base.SubSequence, Element> {
        LazyMapSequence<Base.SubSequence, Element>(_base: _base[bounds], _transform: _transform)
    }
}

extension LazyMapSequence: BidirectionalCollection where Base: BidirectionalCollection {
    func index(before i: Base.Index) -> Base.Index { _base.index(before: i) }
}

extension LazyMapSequence: RandomAccessCollection where Base: RandomAccessCollection {}

// MARK: Filter

struct LazyFilterSequence<Base: Sequence>: LazySequenceProtocol {
    typealias Element = Base.Element
    typealias Elements = LazyFilterSequence<Base>

    let _base: Base
    let _predicate: (Base.Element) -> Bool

    struct Iterator: IteratorProtocol, Sequence {
        typealias Element = Base.Element

        var _base: Base.Iterator
        let _predicate: (Base.Element) -> Bool

        var base: Base.Iterator { _base }

        mutating func next() -> Base.Element? {
            while let element = _base.next() {
                if _predicate(element) { return .some(element) }
            }
            return .none
        }
    }

    func makeIterator() -> Iterator { Iterator(_base: _base.makeIterator(), _predicate: _predicate) }
    /// Counting would run the predicate.
    var underestimatedCount: Int { 0 }

    func filter(_ isIncluded: @escaping (Base.Element) -> Bool) -> LazyFilterSequence<Base> {
        let first: (Base.Element) -> Bool = _predicate
        return LazyFilterSequence<Base>(_base: _base) { (element: Base.Element) -> Bool in
            first(element) && isIncluded(element)
        }
    }
}

extension LazyFilterSequence: Collection, LazyCollectionProtocol where Base: Collection {
    typealias Index = Base.Index
    typealias SubSequence = LazyFilterSequence<Base.SubSequence>

    var startIndex: Base.Index { _firstMatch(from: _base.startIndex) }
    var endIndex: Base.Index { _base.endIndex }
    func index(after i: Base.Index) -> Base.Index { _firstMatch(from: _base.index(after: i)) }
    subscript(position: Base.Index) -> Base.Element { _base[position] }

    subscript(bounds: Range<Base.Index>) -> LazyFilterSequence<Base.SubSequence> {
        LazyFilterSequence<Base.SubSequence>(_base: _base[bounds], _predicate: _predicate)
    }

    func _firstMatch(from start: Base.Index) -> Base.Index {
        var position: Base.Index = start
        while position != _base.endIndex && !_predicate(_base[position]) { position = _base.index(after: position) }
        return position
    }
}

extension LazyFilterSequence: BidirectionalCollection where Base: BidirectionalCollection {
    func index(before i: Base.Index) -> Base.Index {
        var position: Base.Index = i
        repeat {
            _check(position != _base.startIndex, "Can't retreat before startIndex")
            position = _base.index(before: position)
        } while !_predicate(_base[position])
        return position
    }
}

typealias LazyCollection<Base: Collection> = LazySequence<Base>
typealias LazyMapCollection<Base: Collection, Element> = LazyMapSequence<Base, Element>
typealias LazyFilterCollection<Base: Collection> = LazyFilterSequence<Base>
