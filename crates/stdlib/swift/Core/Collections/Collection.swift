// Collection: indices, slices and the algorithms that go forward.

protocol Collection<Element>: Sequence {
    associatedtype Index: Comparable
    associatedtype Iterator = IndexingIterator<Self>
    associatedtype SubSequence: Collection = Slice<Self>
    where SubSequence.Index == Index, SubSequence.Element == Element, SubSequence.SubSequence == SubSequence
    associatedtype Indices: Collection = DefaultIndices<Self>
    where Indices.Element == Index, Indices.Index == Index, Indices.SubSequence == Indices

    var startIndex: Index { get }
    var endIndex: Index { get }
    subscript(position: Index) -> Element { get }
    subscript(bounds: Range<Index>) -> SubSequence { get }
    var indices: Indices { get }
    var isEmpty: Bool { get }
    var count: Int { get }

    func index(after i: Index) -> Index
    func formIndex(after i: inout Index)
    func index(_ i: Index, offsetBy distance: Int) -> Index
    func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index?
    func distance(from start: Index, to end: Index) -> Int
    /// One step of `IndexingIterator`, which has kept `end` from when it was made.
    func _advance(_ position: inout Index, to end: Index) -> Element?
}

struct IndexingIterator<Elements: Collection>: IteratorProtocol, Sequence {
    typealias Element = Elements.Element
    typealias Iterator = IndexingIterator<Elements>

    let _elements: Elements
    var _position: Elements.Index
    let _end: Elements.Index

    mutating func next() -> Elements.Element? { _elements._advance(&_position, to: _end) }
}

extension Collection where Iterator == IndexingIterator<Self> {
    @_transparent func makeIterator() -> IndexingIterator<Self> {
        IndexingIterator<Self>(_elements: self, _position: startIndex, _end: endIndex)
    }
}

extension Collection {
    /// Asks for the end each time, as a collection that is a class may have changed.
    @_transparent func _advance(_ position: inout Index, to end: Index) -> Element? {
        if position == endIndex { return .none }
        let element: Element = self[position]
        position = index(after: position)
        return .some(element)
    }
}

// MARK: Indices

extension Collection {
    typealias IndexDistance = Int

    var isEmpty: Bool { startIndex == endIndex }
    var count: Int { distance(from: startIndex, to: endIndex) }
    @_transparent var underestimatedCount: Int { count }

    var first: Element? {
        let start: Index = startIndex
        return start == endIndex ? .none : .some(self[start])
    }

    @_transparent func formIndex(after i: inout Index) { i = index(after: i) }
    func formIndex(_ i: inout Index, offsetBy distance: Int) { i = index(i, offsetBy: distance) }

    @discardableResult func formIndex(_ i: inout Index, offsetBy distance: Int, limitedBy limit: Index) -> Bool {
        let moved: Index? = index(i, offsetBy: distance, limitedBy: limit)
        i = moved ?? limit
        return moved != nil
    }

    func index(_ i: Index, offsetBy distance: Int) -> Index { _index(i, forwardBy: distance, limitedBy: nil)! }

    func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index? {
        _index(i, forwardBy: distance, limitedBy: limit)
    }

    func distance(from start: Index, to end: Index) -> Int {
        _check(start <= end, "Only BidirectionalCollections can have end come before start")
        return _stepCount(from: start, to: end)
    }

    func _index(_ i: Index, forwardBy distance: Int, limitedBy limit: Index?) -> Index? {
        _check(distance >= 0, "Only BidirectionalCollections can be advanced by a negative amount")
        var position: Index = i
        for _ in 0..<distance {
            if let last = limit, position == last { return nil }
            position = index(after: position)
        }
        return position
    }

    func _stepCount(from start: Index, to end: Index) -> Int {
        var position: Index = start
        var steps: Int = 0
        while position != end {
            position = index(after: position)
            steps &+= 1
        }
        return steps
    }

    @_transparent func _checkBounds(_ bounds: Range<Index>) {
        _check(startIndex <= bounds.lowerBound && bounds.upperBound <= endIndex, "Range out of bounds")
    }
}

// MARK: Searching

extension Collection {
    func firstIndex(where predicate: (Element) throws -> Bool) rethrows -> Index? {
        let end: Index = endIndex
        var position: Index = startIndex
        while position != end {
            if try predicate(self[position]) { return position }
            position = index(after: position)
        }
        return nil
    }

    func index(where predicate: (Element) throws -> Bool) rethrows -> Index? { try firstIndex(where: predicate) }
}

extension Collection where Element: Equatable {
    func firstIndex(of element: Element) -> Index? {
        firstIndex(where: { (candidate: Element) -> Bool in candidate == element })
    }

    func index(of element: Element) -> Index? { firstIndex(of: element) }
}

// MARK: Slicing

extension Collection {
    @_transparent subscript<R: RangeExpression>(range: R) -> SubSequence where R.Bound == Index {
        self[range.relative(to: self)]
    }

    subscript(_: UnboundedRange) -> SubSequence { self[startIndex..<endIndex] }

    func prefix(upTo end: Index) -> SubSequence { self[startIndex..<end] }
    func prefix(through position: Index) -> SubSequence { self[startIndex..<index(after: position)] }
    func suffix(from start: Index) -> SubSequence { self[start..<endIndex] }

    /// The index so far from the start, or the end if there is none.
    func _index(atMost offset: Int) -> Index { index(startIndex, offsetBy: offset, limitedBy: endIndex) ?? endIndex }

    func dropFirst(_ k: Int = 1) -> SubSequence {
        _check(k >= 0, "Can't drop a negative number of elements from a collection")
        return self[_index(atMost: k)..<endIndex]
    }

    func prefix(_ maxLength: Int) -> SubSequence {
        _check(maxLength >= 0, "Can't take a prefix of negative length from a collection")
        return self[startIndex..<_index(atMost: maxLength)]
    }

    func dropLast(_ k: Int = 1) -> SubSequence {
        _check(k >= 0, "Can't drop a negative number of elements from a collection")
        return self[startIndex..<_index(atMost: Swift.max(count - k, 0))]
    }

    func suffix(_ maxLength: Int) -> SubSequence {
        _check(maxLength >= 0, "Can't take a suffix of negative length from a collection")
        return self[_index(atMost: Swift.max(count - maxLength, 0))..<endIndex]
    }

    func _endOfRun(_ predicate: (Element) throws -> Bool) rethrows -> Index {
        try firstIndex(where: { (element: Element) throws -> Bool in try !predicate(element) }) ?? endIndex
    }

    func drop(while predicate: (Element) throws -> Bool) rethrows -> SubSequence {
        suffix(from: try _endOfRun(predicate))
    }

    func prefix(while predicate: (Element) throws -> Bool) rethrows -> SubSequence {
        prefix(upTo: try _endOfRun(predicate))
    }

    func split(
        maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true,
        whereSeparator isSeparator: (Element) throws -> Bool
    ) rethrows -> [SubSequence] {
        try _split(maxSplits, omittingEmptySubsequences, isSeparator)
    }

    func _split(
        _ maxSplits: Int, _ omitsEmpty: Bool, _ isSeparator: (Element) throws -> Bool
    ) rethrows -> [SubSequence] {
        _check(maxSplits >= 0, "Must take zero or more splits")
        let end: Index = endIndex
        var pieces: [SubSequence] = Array<SubSequence>()
        var start: Index = startIndex
        var position: Index = start
        while position != end && pieces.count < maxSplits {
            let next: Index = index(after: position)
            if try isSeparator(self[position]) {
                if start != position || !omitsEmpty { pieces.append(self[start..<position]) }
                start = next
            }
            position = next
        }
        if start != end || !omitsEmpty { pieces.append(self[start..<end]) }
        return pieces
    }
}

extension Collection where Element: Equatable {
    func split(separator: Element, maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true) -> [SubSequence] {
        _split(maxSplits, omittingEmptySubsequences) { (element: Element) -> Bool in element == separator }
    }
}

// MARK: Shrinking a slice

extension Collection where SubSequence == Self {
    mutating func popFirst() -> Element? { isEmpty ? .none : .some(_shrinkFront()) }
    @discardableResult mutating func removeFirst() -> Element { _shrinkFront() }
    mutating func removeFirst(_ k: Int) { _shrinkFront(by: k) }

    mutating func _shrinkFront() -> Element {
        _check(!isEmpty, "Can't remove items from an empty collection")
        let element: Element = self[startIndex]
        self = self[index(after: startIndex)..<endIndex]
        return element
    }

    mutating func _shrinkFront(by k: Int) { self = self[_index(removingFirst: k)..<endIndex] }
}

extension Collection {
    func _index(removingFirst k: Int) -> Index {
        _check(k >= 0, "Number of elements to remove should be non-negative")
        guard let position = index(startIndex, offsetBy: k, limitedBy: endIndex) else {
            _trap("Can't remove more items from a collection than it has")
        }
        return position
    }
}
