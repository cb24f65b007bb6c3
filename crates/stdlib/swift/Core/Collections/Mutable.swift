// Collections whose elements can be changed in place.

protocol MutableCollection<Element>: Collection where SubSequence: MutableCollection {
    subscript(position: Index) -> Element { get set }
    subscript(bounds: Range<Index>) -> SubSequence { get set }
    mutating func swapAt(_ i: Index, _ j: Index)
    mutating func withContiguousMutableStorageIfAvailable<R>(
        _ body: (inout UnsafeMutableBufferPointer<Element>) throws -> R
    ) rethrows -> R?
}

extension MutableCollection {
    mutating func swapAt(_ i: Index, _ j: Index) {
        if i == j { return }
        let first: Element = self[i]
        self[i] = self[j]
        self[j] = first
    }

    mutating func withContiguousMutableStorageIfAvailable<R>(
        _ body: (inout UnsafeMutableBufferPointer<Element>) throws -> R
    ) rethrows -> R? { nil }

    subscript<R: RangeExpression>(range: R) -> SubSequence where R.Bound == Index {
        get { self[range.relative(to: self)] }
        set {
            let bounds: Range<Index> = range.relative(to: self)
            self[bounds] = newValue
        }
    }

    subscript(_: UnboundedRange) -> SubSequence {
        get { self[startIndex..<endIndex] }
        set {
            let bounds: Range<Index> = startIndex..<endIndex
            self[bounds] = newValue
        }
    }

    /// Overwrites the elements in the bounds with just as many others.
    mutating func _overwrite<S: Sequence>(_ bounds: Range<Index>, with elements: S) where S.Element == Element {
        _checkBounds(bounds)
        var position: Index = bounds.lowerBound
        for element in elements {
            _check(
                position != bounds.upperBound,
                "Cannot replace a slice of a MutableCollection with a slice of a larger size")
            self[position] = element
            position = index(after: position)
        }
        _check(
            position == bounds.upperBound,
            "Cannot replace a slice of a MutableCollection with a slice of a smaller size")
    }

    /// Keeps the order of the elements that stay in front.
    mutating func partition(by belongsInSecondPartition: (Element) throws -> Bool) rethrows -> Index {
        try _moveToBack(belongsInSecondPartition)
    }

    mutating func _moveToBack(_ predicate: (Element) throws -> Bool) rethrows -> Index {
        guard var boundary = try firstIndex(where: predicate) else { return endIndex }
        var position: Index = index(after: boundary)
        while position != endIndex {
            if try !predicate(self[position]) {
                swapAt(boundary, position)
                boundary = index(after: boundary)
            }
            position = index(after: position)
        }
        return boundary
    }
}

extension MutableCollection where Self: BidirectionalCollection {
    mutating func reverse() {
        if isEmpty { return }
        var low: Index = startIndex
        var high: Index = index(before: endIndex)
        while low < high {
            swapAt(low, high)
            low = index(after: low)
            high = index(before: high)
        }
    }

    /// Hoare's scheme: misplaced elements at the two ends change places.
    mutating func partition(by belongsInSecondPartition: (Element) throws -> Bool) rethrows -> Index {
        var low: Index = startIndex
        var high: Index = endIndex
        while low < high {
            if try belongsInSecondPartition(self[low]) {
                repeat {
                    high = index(before: high)
                    if high == low { return low }
                } while try belongsInSecondPartition(self[high])
                swapAt(low, high)
            }
            low = index(after: low)
        }
        return low
    }
}
