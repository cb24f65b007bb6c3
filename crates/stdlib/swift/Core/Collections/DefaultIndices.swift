// The indices of a collection that has no better kind.

struct DefaultIndices<Elements: Collection>: Collection {
    typealias Element = Elements.Index
    typealias Index = Elements.Index
    typealias Indices = DefaultIndices<Elements>
    typealias Iterator = IndexingIterator<DefaultIndices<Elements>>
    typealias SubSequence = DefaultIndices<Elements>

    let _elements: Elements
    let _startIndex: Elements.Index
    let _endIndex: Elements.Index

    var startIndex: Elements.Index { _startIndex }
    var endIndex: Elements.Index { _endIndex }
    var indices: DefaultIndices<Elements> { self }
    subscript(position: Elements.Index) -> Elements.Index { position }

    subscript(bounds: Range<Elements.Index>) -> DefaultIndices<Elements> {
        DefaultIndices<Elements>(_elements: _elements, _startIndex: bounds.lowerBound, _endIndex: bounds.upperBound)
    }

    func index(after i: Elements.Index) -> Elements.Index { _elements.index(after: i) }
    func index(_ i: Elements.Index, offsetBy distance: Int) -> Elements.Index { _elements.index(i, offsetBy: distance) }
    func distance(from start: Elements.Index, to end: Elements.Index) -> Int {
        _elements.distance(from: start, to: end)
    }

    func index(_ i: Elements.Index, offsetBy distance: Int, limitedBy limit: Elements.Index) -> Elements.Index? {
        _elements.index(i, offsetBy: distance, limitedBy: limit)
    }
}

extension DefaultIndices: BidirectionalCollection where Elements: BidirectionalCollection {
    func index(before i: Elements.Index) -> Elements.Index { _elements.index(before: i) }
}

extension DefaultIndices: RandomAccessCollection where Elements: RandomAccessCollection {}

extension Collection where Indices == DefaultIndices<Self> {
    var indices: DefaultIndices<Self> {
        DefaultIndices<Self>(_elements: self, _startIndex: startIndex, _endIndex: endIndex)
    }
}
