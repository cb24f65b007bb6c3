// Sequences of sequences, seen as one.

extension Sequence where Element: Sequence {
    func joined() -> FlattenSequence<Self> { FlattenSequence<Self>(_base: self) }

    func joined<Separator: Sequence>(separator: Separator) -> JoinedSequence<Self>
    where Separator.Element == Element.Element {
        JoinedSequence<Self>(_base: self, _separator: ContiguousArray<Element.Element>(separator))
    }
}

extension LazySequenceProtocol where Element: Sequence {
    func joined() -> LazySequence<FlattenSequence<Elements>> { FlattenSequence<Elements>(_base: elements).lazy }
}

struct FlattenSequence<Base: Sequence>: Sequence where Base.Element: Sequence {
    typealias Element = Base.Element.Element

    let _base: Base

    struct Iterator: IteratorProtocol, Sequence {
        typealias Element = Base.Element.Element

        var _outer: Base.Iterator
        var _inner: Base.Element.Iterator?

        mutating func next() -> Base.Element.Element? {
            while true {
                if _inner != nil, let element = _inner!.next() { return .some(element) }
                guard let segment = _outer.next() else { return .none }
                _inner = .some(segment.makeIterator())
            }
        }
    }

    func makeIterator() -> Iterator { Iterator(_outer: _base.makeIterator(), _inner: .none) }
    var underestimatedCount: Int { 0 }
}

extension FlattenSequence: Collection where Base: Collection, Base.Element: Collection {
    typealias SubSequence = Slice<FlattenSequence<Base>>

    struct Index: Comparable {
        let _outer: Base.Index
        /// Nil only at the end.
        let _inner: Base.Element.Index?

        static func == (lhs: Index, rhs: Index) -> Bool { lhs._outer == rhs._outer && lhs._inner == rhs._inner }

        static func < (lhs: Index, rhs: Index) -> Bool {
            if lhs._outer == rhs._outer, let left = lhs._inner, let right = rhs._inner { return left < right }
            return lhs._outer < rhs._outer
        }
    }

    var startIndex: Index { _firstIndex(from: _base.startIndex) }
    var endIndex: Index { Index(_outer: _base.endIndex, _inner: nil) }
    subscript(position: Index) -> Base.Element.Element { _base[position._outer][position._inner!] }

    func index(after i: Index) -> Index {
        let segment: Base.Element = _base[i._outer]
        let inner: Base.Element.Index = segment.index(after: i._inner!)
        if inner != segment.endIndex { return Index(_outer: i._outer, _inner: inner) }
        return _firstIndex(from: _base.index(after: i._outer))
    }

    /// A segment at a time.
    func distance(from start: Index, to end: Index) -> Int {
        if end < start { return -distance(from: end, to: start) }
        var total: Int = _offsetInSegment(end) - _offsetInSegment(start)
        for segment in _base[start._outer..<end._outer] { total += segment.count }
        return total
    }

    func _offsetInSegment(_ i: Index) -> Int {
        guard let inner = i._inner else { return 0 }
        let segment: Base.Element = _base[i._outer]
        return segment.distance(from: segment.startIndex, to: inner)
    }

    func _firstIndex(from start: Base.Index) -> Index {
        var outer: Base.Index = start
        while outer != _base.endIndex {
            let segment: Base.Element = _base[outer]
            if !segment.isEmpty { return Index(_outer: outer, _inner: segment.startIndex) }
            outer = _base.index(after: outer)
        }
        return endIndex
    }
}

extension FlattenSequence.Index: Hashable where Base.Index: Hashable, Base.Element.Index: Hashable {
    func hash(into hasher: inout Hasher) {
        hasher.combine(_outer)
        hasher.combine(_inner)
    }
}

extension FlattenSequence: BidirectionalCollection
where Base: BidirectionalCollection, Base.Element: BidirectionalCollection {
    func index(before i: Index) -> Index {
        var outer: Base.Index = i._outer
        if let inner = i._inner, inner != _base[outer].startIndex {
            return Index(_outer: outer, _inner: _base[outer].index(before: inner))
        }
        while true {
            outer = _base.index(before: outer)
            let segment: Base.Element = _base[outer]
            if !segment.isEmpty { return Index(_outer: outer, _inner: segment.index(before: segment.endIndex)) }
        }
    }
}

typealias FlattenCollection<Base: Collection> = FlattenSequence<Base> where Base.Element: Collection

struct JoinedSequence<Base: Sequence>: Sequence where Base.Element: Sequence {
    typealias Element = Base.Element.Element

    let _base: Base
    let _separator: ContiguousArray<Base.Element.Element>

    struct Iterator: IteratorProtocol {
        typealias Element = Base.Element.Element

        var _outer: Base.Iterator
        var _inner: Base.Element.Iterator?
        let _separator: ContiguousArray<Base.Element.Element>
        /// How much of the separator before the current segment has been given.
        var _given: Int

        mutating func next() -> Base.Element.Element? {
            while true {
                if _given < _separator.count {
                    _given += 1
                    return .some(_separator[_given - 1])
                }
                if _inner != nil, let element = _inner!.next() { return .some(element) }
                guard let segment = _outer.next() else { return .none }
                if _inner != nil { _given = 0 }
                _inner = .some(segment.makeIterator())
            }
        }
    }

    func makeIterator() -> Iterator {
        Iterator(_outer: _base.makeIterator(), _inner: .none, _separator: _separator, _given: _separator.count)
    }
}
