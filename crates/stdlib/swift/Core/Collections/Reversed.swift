// A collection seen from its end.

struct ReversedCollection<Base: BidirectionalCollection>: BidirectionalCollection {
    typealias Element = Base.Element
    typealias Indices = DefaultIndices<ReversedCollection<Base>>
    typealias SubSequence = Slice<ReversedCollection<Base>>

    let _base: Base

    struct Iterator: IteratorProtocol, Sequence {
        typealias Element = Base.Element

        let _base: Base
        var _position: Base.Index

        mutating func next() -> Base.Element? {
            if _position == _base.startIndex { return .none }
            _position = _base.index(before: _position)
            return .some(_base[_position])
        }
    }

    struct Index: Comparable {
        /// The position after that of the element meant.
        let base: Base.Index

        init(_ base: Base.Index) { self.base = base }
        static func == (lhs: Index, rhs: Index) -> Bool { lhs.base == rhs.base }
        static func < (lhs: Index, rhs: Index) -> Bool { rhs.base < lhs.base }
    }

    @_transparent func makeIterator() -> Iterator { Iterator(_base: _base, _position: _base.endIndex) }

    var startIndex: Index { Index(_base.endIndex) }
    var endIndex: Index { Index(_base.startIndex) }
    subscript(position: Index) -> Base.Element { _base[_base.index(before: position.base)] }

    func index(after i: Index) -> Index { Index(_base.index(before: i.base)) }
    func index(before i: Index) -> Index { Index(_base.index(after: i.base)) }
    func index(_ i: Index, offsetBy distance: Int) -> Index { Index(_base.index(i.base, offsetBy: -distance)) }
    func distance(from start: Index, to end: Index) -> Int { _base.distance(from: end.base, to: start.base) }

    func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index? {
        guard let position = _base.index(i.base, offsetBy: -distance, limitedBy: limit.base) else { return nil }
        return Index(position)
    }

    func reversed() -> Base { _base }
}

extension ReversedCollection: RandomAccessCollection where Base: RandomAccessCollection {}

extension ReversedCollection.Index: Hashable where Base.Index: Hashable {
    func hash(into hasher: inout Hasher) { hasher.combine(base) }
}

extension BidirectionalCollection {
    @_transparent func reversed() -> ReversedCollection<Self> { ReversedCollection<Self>(_base: self) }
}
