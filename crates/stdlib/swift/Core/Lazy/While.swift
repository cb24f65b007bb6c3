// The lazy `prefix(while:)` and `drop(while:)`.

extension LazySequenceProtocol {
    func prefix(while predicate: @escaping (Element) -> Bool) -> LazyPrefixWhileSequence<Elements> {
        LazyPrefixWhileSequence<Elements>(_base: elements, _predicate: predicate)
    }

    func drop(while predicate: @escaping (Element) -> Bool) -> LazyDropWhileSequence<Elements> {
        LazyDropWhileSequence<Elements>(_base: elements, _predicate: predicate)
    }
}

// A lazy collection could give a slice instead, so it needs overloads of its own to settle the choice.
extension LazySequenceProtocol where Self: Collection {
    func prefix(while predicate: @escaping (Element) -> Bool) -> LazyPrefixWhileSequence<Elements> {
        LazyPrefixWhileSequence<Elements>(_base: elements, _predicate: predicate)
    }

    func drop(while predicate: @escaping (Element) -> Bool) -> LazyDropWhileSequence<Elements> {
        LazyDropWhileSequence<Elements>(_base: elements, _predicate: predicate)
    }
}

struct LazyPrefixWhileSequence<Base: Sequence>: LazySequenceProtocol {
    typealias Element = Base.Element
    typealias Elements = LazyPrefixWhileSequence<Base>

    let _base: Base
    let _predicate: (Base.Element) -> Bool

    struct Iterator: IteratorProtocol, Sequence {
        typealias Element = Base.Element

        var _base: Base.Iterator
        let _predicate: (Base.Element) -> Bool
        var _isDone: Bool

        mutating func next() -> Base.Element? {
            if !_isDone, let element = _base.next(), _predicate(element) { return .some(element) }
            _isDone = true
            return .none
        }
    }

    func makeIterator() -> Iterator { Iterator(_base: _base.makeIterator(), _predicate: _predicate, _isDone: false) }
    var underestimatedCount: Int { 0 }
}

extension LazyPrefixWhileSequence: Collection, LazyCollectionProtocol where Base: Collection {
    typealias SubSequence = Slice<LazyPrefixWhileSequence<Base>>

    struct Index: Comparable {
        /// The base's end stands for this collection's too, which is not known until it is reached.
        let _position: Base.Index

        static func == (lhs: Index, rhs: Index) -> Bool { lhs._position == rhs._position }
        static func < (lhs: Index, rhs: Index) -> Bool { lhs._position < rhs._position }
    }

    var startIndex: Index { _index(at: _base.startIndex) }
    var endIndex: Index { Index(_position: _base.endIndex) }
    func index(after i: Index) -> Index { _index(at: _base.index(after: i._position)) }
    subscript(position: Index) -> Base.Element { _base[position._position] }

    func _index(at position: Base.Index) -> Index {
        position != _base.endIndex && _predicate(_base[position]) ? Index(_position: position) : endIndex
    }
}

extension LazyPrefixWhileSequence.Index: Hashable where Base.Index: Hashable {
    func hash(into hasher: inout Hasher) { hasher.combine(_position) }
}

extension LazyPrefixWhileSequence: BidirectionalCollection where Base: BidirectionalCollection {
    func index(before i: Index) -> Index {
        Index(_position: _base.index(before: i == endIndex ? _base._endOfRun(_predicate) : i._position))
    }
}

struct LazyDropWhileSequence<Base: Sequence>: LazySequenceProtocol {
    typealias Element = Base.Element
    typealias Elements = LazyDropWhileSequence<Base>

    let _base: Base
    let _predicate: (Base.Element) -> Bool

    struct Iterator: IteratorProtocol {
        typealias Element = Base.Element

        var _base: Base.Iterator
        let _predicate: (Base.Element) -> Bool
        var _isDropping: Bool

        mutating func next() -> Base.Element? {
            while let element = _base.next() {
                _isDropping = _isDropping && _predicate(element)
                if !_isDropping { return .some(element) }
            }
            return .none
        }
    }

    func makeIterator() -> Iterator { Iterator(_base: _base.makeIterator(), _predicate: _predicate, _isDropping: true) }
    var underestimatedCount: Int { 0 }
}

extension LazyDropWhileSequence: Collection, LazyCollectionProtocol where Base: Collection {
    typealias Index = Base.Index
    typealias SubSequence = Slice<LazyDropWhileSequence<Base>>

    var startIndex: Base.Index { _base._endOfRun(_predicate) }
    var endIndex: Base.Index { _base.endIndex }
    func index(after i: Base.Index) -> Base.Index { _base.index(after: i) }
    subscript(position: Base.Index) -> Base.Element { _base[position] }
}

extension LazyDropWhileSequence: BidirectionalCollection where Base: BidirectionalCollection {
    func index(before i: Base.Index) -> Base.Index { _base.index(before: i) }
}

typealias LazyPrefixWhileCollection<Base: Collection> = LazyPrefixWhileSequence<Base>
typealias LazyDropWhileCollection<Base: Collection> = LazyDropWhileSequence<Base>
