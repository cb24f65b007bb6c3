// The elements of a collection at a set of positions.

struct DiscontiguousSlice<Base: Collection>: Collection {
    typealias Element = Base.Element
    typealias SubSequence = DiscontiguousSlice<Base>

    let _base: Base
    let subranges: RangeSet<Base.Index>

    struct Index: Comparable {
        let base: Base.Index

        static func == (lhs: Index, rhs: Index) -> Bool { lhs.base == rhs.base }
        static func < (lhs: Index, rhs: Index) -> Bool { lhs.base < rhs.base }
    }

    var startIndex: Index { _start(ofRange: 0) }
    var endIndex: Index { Index(base: _base.endIndex) }
    var base: Base { _base }

    var count: Int {
        var total: Int = 0
        for range in subranges._ranges { total += _base.distance(from: range.lowerBound, to: range.upperBound) }
        return total
    }

    func _start(ofRange number: Int) -> Index {
        number < subranges._ranges.count ? Index(base: subranges._ranges[number].lowerBound) : endIndex
    }

    func _checked(_ i: Index) -> Base.Index {
        _check(subranges.contains(i.base), "Index out of bounds")
        return i.base
    }

    func index(after i: Index) -> Index {
        let next: Base.Index = _base.index(after: _checked(i))
        return subranges.contains(next) ? Index(base: next) : _start(ofRange: subranges._range(reaching: next))
    }

    subscript(i: Index) -> Base.Element { _base[_checked(i)] }

    subscript(bounds: Range<Index>) -> DiscontiguousSlice<Base> {
        _base[subranges.intersection(RangeSet<Base.Index>(bounds.lowerBound.base..<bounds.upperBound.base))]
    }
}

extension DiscontiguousSlice: BidirectionalCollection where Base: BidirectionalCollection {
    func index(before i: Index) -> Index {
        let number: Int = subranges._firstRange { (range: Range<Base.Index>) in i.base <= range.lowerBound }
        _check(number > 0, "Can't move index before startIndex")
        return Index(base: _base.index(before: Swift.min(i.base, subranges._ranges[number - 1].upperBound)))
    }
}

extension DiscontiguousSlice.Index: Hashable where Base.Index: Hashable {
    func hash(into hasher: inout Hasher) { hasher.combine(base) }
}

extension DiscontiguousSlice: Equatable where Base.Element: Equatable {
    static func == (lhs: DiscontiguousSlice<Base>, rhs: DiscontiguousSlice<Base>) -> Bool { lhs.elementsEqual(rhs) }
}

extension DiscontiguousSlice: Hashable where Base.Element: Hashable {
    func hash(into hasher: inout Hasher) { hasher._combine(elementsOf: self) }
}

extension Collection {
    subscript(subranges: RangeSet<Index>) -> DiscontiguousSlice<Self> {
        DiscontiguousSlice<Self>(_base: self, subranges: subranges)
    }

    func removingSubranges(_ subranges: RangeSet<Index>) -> DiscontiguousSlice<Self> {
        self[subranges._gaps(in: startIndex..<endIndex)]
    }

    func indices(where predicate: (Element) throws -> Bool) rethrows -> RangeSet<Index> {
        var found: RangeSet<Index> = RangeSet<Index>()
        var position: Index = startIndex
        while position != endIndex {
            let next: Index = index(after: position)
            if try predicate(self[position]) { found.insert(contentsOf: position..<next) }
            position = next
        }
        return found
    }
}

extension Collection where Element: Equatable {
    func indices(of element: Element) -> RangeSet<Index> {
        indices(where: { (candidate: Element) -> Bool in candidate == element })
    }
}

extension RangeReplaceableCollection {
    mutating func removeSubranges(_ subranges: RangeSet<Index>) { self = Self(removingSubranges(subranges)) }
}

extension MutableCollection {
    /// Gives where the moved elements are now.
    @discardableResult
    mutating func moveSubranges(_ subranges: RangeSet<Index>, to insertionPoint: Index) -> Range<Index> {
        var ordered: [Element] = self[subranges._gaps(in: startIndex..<insertionPoint)]._makeArray()
        let start: Index = index(startIndex, offsetBy: ordered.count)
        ordered += self[subranges]
        let end: Index = index(startIndex, offsetBy: ordered.count)
        ordered += self[subranges._gaps(in: insertionPoint..<endIndex)]
        _overwrite(startIndex..<endIndex, with: ordered)
        return start..<end
    }
}
