// Collections that can grow and shrink.

protocol RangeReplaceableCollection<Element>: Collection where SubSequence: RangeReplaceableCollection {
    init()
    init(repeating repeatedValue: Element, count: Int)
    init<S: Sequence>(_ elements: S) where S.Element == Element

    mutating func replaceSubrange<C: Collection>(_ subrange: Range<Index>, with newElements: C)
    where C.Element == Element
    mutating func reserveCapacity(_ n: Int)
    mutating func append(_ newElement: Element)
    mutating func append<S: Sequence>(contentsOf newElements: S) where S.Element == Element
    mutating func insert(_ newElement: Element, at i: Index)
    mutating func insert<C: Collection>(contentsOf newElements: C, at i: Index) where C.Element == Element
    @discardableResult mutating func remove(at position: Index) -> Element
    mutating func removeSubrange(_ bounds: Range<Index>)
    @discardableResult mutating func removeFirst() -> Element
    mutating func removeFirst(_ k: Int)
    mutating func removeAll(keepingCapacity keepCapacity: Bool)
    mutating func removeAll(where shouldBeRemoved: (Element) throws -> Bool) rethrows
}

extension RangeReplaceableCollection {
    init(repeating repeatedValue: Element, count: Int) {
        self.init()
        append(contentsOf: repeatElement(repeatedValue, count: count))
    }

    init<S: Sequence>(_ elements: S) where S.Element == Element {
        self.init()
        append(contentsOf: elements)
    }

    mutating func reserveCapacity(_ n: Int) {}
    mutating func append(_ newElement: Element) { insert(newElement, at: endIndex) }

    mutating func append<S: Sequence>(contentsOf newElements: S) where S.Element == Element {
        for element in newElements { append(element) }
    }

    mutating func insert(_ newElement: Element, at i: Index) {
        replaceSubrange(i..<i, with: CollectionOfOne<Element>(newElement))
    }

    mutating func insert<C: Collection>(contentsOf newElements: C, at i: Index) where C.Element == Element {
        replaceSubrange(i..<i, with: newElements)
    }

    @_disfavoredOverload
    mutating func replaceSubrange<C: Collection, R: RangeExpression>(_ subrange: R, with newElements: C)
    where C.Element == Element, R.Bound == Index {
        let bounds: Range<Index> = subrange.relative(to: self)
        replaceSubrange(bounds, with: newElements)
    }

    @discardableResult mutating func remove(at position: Index) -> Element {
        _check(!isEmpty, "Can't remove from an empty collection")
        let element: Element = self[position]
        removeSubrange(position..<index(after: position))
        return element
    }

    mutating func removeSubrange(_ bounds: Range<Index>) { replaceSubrange(bounds, with: EmptyCollection<Element>()) }

    @_disfavoredOverload mutating func removeSubrange<R: RangeExpression>(_ bounds: R) where R.Bound == Index {
        let range: Range<Index> = bounds.relative(to: self)
        removeSubrange(range)
    }

    @discardableResult mutating func removeFirst() -> Element {
        _check(!isEmpty, "Can't remove first element from an empty collection")
        return remove(at: startIndex)
    }

    mutating func removeFirst(_ k: Int) {
        if k != 0 { removeSubrange(startIndex..<_index(removingFirst: k)) }
    }

    mutating func removeAll(keepingCapacity keepCapacity: Bool = false) {
        if keepCapacity { removeSubrange(startIndex..<endIndex) } else { self = Self() }
    }

    mutating func removeAll(where shouldBeRemoved: (Element) throws -> Bool) rethrows {
        self = try filter { (element: Element) throws -> Bool in try !shouldBeRemoved(element) }
    }

    func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> Self {
        var result: Self = Self()
        for element in self {
            if try isIncluded(element) { result.append(element) }
        }
        return result
    }

    static func + <Other: Sequence>(lhs: Self, rhs: Other) -> Self where Other.Element == Element {
        var result: Self = lhs
        result.append(contentsOf: rhs)
        return result
    }

    @_disfavoredOverload static func + <Other: Sequence>(lhs: Other, rhs: Self) -> Self where Other.Element == Element {
        var result: Self = Self(lhs)
        result.append(contentsOf: rhs)
        return result
    }

    @_transparent static func += <Other: Sequence>(lhs: inout Self, rhs: Other) where Other.Element == Element {
        lhs.append(contentsOf: rhs)
    }
}

extension RangeReplaceableCollection where Self: MutableCollection {
    mutating func removeAll(where shouldBeRemoved: (Element) throws -> Bool) rethrows {
        let boundary: Index = try _moveToBack(shouldBeRemoved)
        removeSubrange(boundary..<endIndex)
    }
}

extension RangeReplaceableCollection where Self: BidirectionalCollection {
    mutating func popLast() -> Element? { isEmpty ? .none : .some(remove(at: index(before: endIndex))) }

    @discardableResult mutating func removeLast() -> Element {
        _check(!isEmpty, "Can't remove last element from an empty collection")
        return remove(at: index(before: endIndex))
    }

    mutating func removeLast(_ k: Int) {
        if k != 0 { removeSubrange(_index(removingLast: k)..<endIndex) }
    }
}

// A slice could lose its ends in either way; moving its bounds is the cheaper.

extension RangeReplaceableCollection where SubSequence == Self {
    @discardableResult mutating func removeFirst() -> Element { _shrinkFront() }
    mutating func removeFirst(_ k: Int) { _shrinkFront(by: k) }
}

extension RangeReplaceableCollection where Self: BidirectionalCollection, SubSequence == Self {
    mutating func popLast() -> Element? { isEmpty ? .none : .some(_shrinkBack()) }
    @discardableResult mutating func removeLast() -> Element { _shrinkBack() }
    mutating func removeLast(_ k: Int) { _shrinkBack(by: k) }
}
