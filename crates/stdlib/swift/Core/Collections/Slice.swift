// The slice of a collection that has no better kind.

struct Slice<Base: Collection>: Collection {
    typealias Element = Base.Element
    typealias Index = Base.Index
    typealias Indices = Base.Indices
    typealias Iterator = IndexingIterator<Slice<Base>>
    typealias SubSequence = Slice<Base>

    var _startIndex: Base.Index
    var _endIndex: Base.Index
    var _base: Base

    init(base: Base, bounds: Range<Base.Index>) {
        _startIndex = bounds.lowerBound
        _endIndex = bounds.upperBound
        _base = base
    }

    var base: Base { _base }
    var startIndex: Base.Index { _startIndex }
    var endIndex: Base.Index { _endIndex }
    var indices: Base.Indices { _base.indices[_startIndex..<_endIndex] }

    subscript(position: Base.Index) -> Base.Element { _element(at: position) }
    subscript(bounds: Range<Base.Index>) -> Slice<Base> { _slice(bounds) }

    func _checkPosition(_ position: Base.Index) {
        _check(_startIndex <= position && position < _endIndex, "Index out of bounds")
    }

    func _element(at position: Base.Index) -> Base.Element {
        _checkPosition(position)
        return _base[position]
    }

    func _slice(_ bounds: Range<Base.Index>) -> Slice<Base> {
        _checkBounds(bounds)
        return Slice<Base>(base: _base, bounds: bounds)
    }

    func index(after i: Base.Index) -> Base.Index { _base.index(after: i) }
    func index(_ i: Base.Index, offsetBy distance: Int) -> Base.Index { _base.index(i, offsetBy: distance) }
    func distance(from start: Base.Index, to end: Base.Index) -> Int { _base.distance(from: start, to: end) }

    func index(_ i: Base.Index, offsetBy distance: Int, limitedBy limit: Base.Index) -> Base.Index? {
        _base.index(i, offsetBy: distance, limitedBy: limit)
    }

    func withContiguousStorageIfAvailable<R>(_ body: (UnsafeBufferPointer<Base.Element>) throws -> R) rethrows -> R? {
        try _base.withContiguousStorageIfAvailable { (whole: UnsafeBufferPointer<Base.Element>) throws -> R in
            let offset: Int = _base.distance(from: _base.startIndex, to: _startIndex)
            return try body(whole.extracting(offset..<offset + count))
        }
    }
}

extension Slice: BidirectionalCollection where Base: BidirectionalCollection {
    func index(before i: Base.Index) -> Base.Index { _base.index(before: i) }
}

extension Slice: RandomAccessCollection where Base: RandomAccessCollection {}

extension Slice: MutableCollection where Base: MutableCollection {
    subscript(position: Base.Index) -> Base.Element {
        get { _element(at: position) }
        set {
            _checkPosition(position)
            _base[position] = newValue
        }
    }

    subscript(bounds: Range<Base.Index>) -> Slice<Base> {
        get { _slice(bounds) }
        set { _overwrite(bounds, with: newValue) }
    }
}

extension Slice: RangeReplaceableCollection where Base: RangeReplaceableCollection {
    init() {
        let base: Base = Base()
        self.init(base: base, bounds: base.startIndex..<base.endIndex)
    }

    mutating func replaceSubrange<C: Collection>(_ subrange: Range<Base.Index>, with newElements: C)
    where C.Element == Base.Element {
        _checkBounds(subrange)
        // The change may spoil the base's indices, so the bounds are found again by counting.
        let offset: Int = _base.distance(from: _base.startIndex, to: _startIndex)
        let length: Int = count - distance(from: subrange.lowerBound, to: subrange.upperBound) + newElements.count
        _base.replaceSubrange(subrange, with: newElements)
        _startIndex = _base.index(_base.startIndex, offsetBy: offset)
        _endIndex = _base.index(_startIndex, offsetBy: length)
    }
}

extension Collection where SubSequence == Slice<Self> {
    subscript(bounds: Range<Index>) -> Slice<Self> {
        _checkBounds(bounds)
        return Slice<Self>(base: self, bounds: bounds)
    }
}

extension MutableCollection where SubSequence == Slice<Self> {
    subscript(bounds: Range<Index>) -> Slice<Self> {
        get {
            _checkBounds(bounds)
            return Slice<Self>(base: self, bounds: bounds)
        }
        set { _overwrite(bounds, with: newValue) }
    }
}
