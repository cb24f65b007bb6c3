// Collections that can step backward, and those that can jump.

protocol BidirectionalCollection<Element>: Collection
where SubSequence: BidirectionalCollection, Indices: BidirectionalCollection {
    func index(before i: Index) -> Index
    func formIndex(before i: inout Index)
}

extension BidirectionalCollection {
    @_transparent func formIndex(before i: inout Index) { i = index(before: i) }

    func index(_ i: Index, offsetBy distance: Int) -> Index { _index(i, steppingBy: distance, limitedBy: nil)! }

    func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index? {
        _index(i, steppingBy: distance, limitedBy: limit)
    }

    func distance(from start: Index, to end: Index) -> Int {
        start <= end ? _stepCount(from: start, to: end) : -_stepCount(from: end, to: start)
    }

    func _index(_ i: Index, steppingBy distance: Int, limitedBy limit: Index?) -> Index? {
        if distance >= 0 { return _index(i, forwardBy: distance, limitedBy: limit) }
        var position: Index = i
        for _ in distance..<0 {
            if let first = limit, position == first { return nil }
            position = index(before: position)
        }
        return position
    }

    var last: Element? { isEmpty ? .none : .some(self[index(before: endIndex)]) }

    func lastIndex(where predicate: (Element) throws -> Bool) rethrows -> Index? {
        let start: Index = startIndex
        var position: Index = endIndex
        while position != start {
            position = index(before: position)
            if try predicate(self[position]) { return position }
        }
        return nil
    }

    func last(where predicate: (Element) throws -> Bool) rethrows -> Element? {
        guard let position = try lastIndex(where: predicate) else { return .none }
        return .some(self[position])
    }

    func dropLast(_ k: Int = 1) -> SubSequence {
        _check(k >= 0, "Can't drop a negative number of elements from a collection")
        return prefix(upTo: index(endIndex, offsetBy: -k, limitedBy: startIndex) ?? startIndex)
    }

    func suffix(_ maxLength: Int) -> SubSequence {
        _check(maxLength >= 0, "Can't take a suffix of negative length from a collection")
        return suffix(from: index(endIndex, offsetBy: -maxLength, limitedBy: startIndex) ?? startIndex)
    }

    func _index(removingLast k: Int) -> Index {
        _check(k >= 0, "Number of elements to remove should be non-negative")
        guard let position = index(endIndex, offsetBy: -k, limitedBy: startIndex) else {
            _trap("Can't remove more items from a collection than it contains")
        }
        return position
    }
}

extension BidirectionalCollection where Element: Equatable {
    func lastIndex(of element: Element) -> Index? {
        lastIndex(where: { (candidate: Element) -> Bool in candidate == element })
    }
}

extension BidirectionalCollection where SubSequence == Self {
    mutating func popLast() -> Element? { isEmpty ? .none : .some(_shrinkBack()) }
    @discardableResult mutating func removeLast() -> Element { _shrinkBack() }
    mutating func removeLast(_ k: Int) { _shrinkBack(by: k) }

    mutating func _shrinkBack() -> Element {
        _check(!isEmpty, "Can't remove last element from an empty collection")
        let position: Index = index(before: endIndex)
        let element: Element = self[position]
        self = self[startIndex..<position]
        return element
    }

    mutating func _shrinkBack(by k: Int) { self = self[startIndex..<_index(removingLast: k)] }
}

// MARK: Random access

protocol RandomAccessCollection<Element>: BidirectionalCollection
where SubSequence: RandomAccessCollection, Indices: RandomAccessCollection {}

extension RandomAccessCollection {
    func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index? {
        let room: Int = self.distance(from: i, to: limit)
        if distance > 0 ? room >= 0 && room < distance : room <= 0 && room > distance { return nil }
        return index(i, offsetBy: distance)
    }
}

extension RandomAccessCollection where Index: Strideable, Index.Stride == Int {
    @_transparent var indices: Range<Index> { Range<Index>(_from: startIndex, to: endIndex) }
    @_transparent func index(after i: Index) -> Index { i.advanced(by: 1) }
    @_transparent func index(before i: Index) -> Index { i.advanced(by: -1) }
    @_transparent func index(_ i: Index, offsetBy distance: Int) -> Index { i.advanced(by: distance) }
    @_transparent func distance(from start: Index, to end: Index) -> Int { start.distance(to: end) }
}
