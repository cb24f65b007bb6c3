// A set of positions, kept as ranges.

struct RangeSet<Bound: Comparable>: Equatable {
    /// In order; none is empty, and no two touch.
    var _ranges: [Range<Bound>]

    init() { _ranges = [] }
    init(_ range: Range<Bound>) { _ranges = range.isEmpty ? [] : [range] }

    init<S: Sequence>(_ ranges: S) where S.Element == Range<Bound> {
        self.init()
        let ordered = ranges.sorted { (a: Range<Bound>, b: Range<Bound>) in a.lowerBound < b.lowerBound }
        for range in ordered { insert(contentsOf: range) }
    }

    init<S: Sequence, C: Collection>(_ indices: S, within collection: C) where S.Element == Bound, C.Index == Bound {
        self.init(indices.map { (index: Bound) -> Range<Bound> in index..<collection.index(after: index) })
    }

    struct Ranges: RandomAccessCollection, Equatable {
        typealias Element = Range<Bound>
        typealias Index = Int
        typealias Indices = Range<Int>

        let _ranges: [Range<Bound>]

        var startIndex: Int { 0 }
        var endIndex: Int { _ranges.count }
        subscript(position: Int) -> Range<Bound> { _ranges[position] }
        static func == (lhs: Ranges, rhs: Ranges) -> Bool { lhs._ranges == rhs._ranges }
    }

    var ranges: Ranges { Ranges(_ranges: _ranges) }
    var isEmpty: Bool { _ranges.isEmpty }
    static func == (lhs: RangeSet<Bound>, rhs: RangeSet<Bound>) -> Bool { lhs._ranges == rhs._ranges }

    /// The number of the first range that passes a test, which all later ones must pass too.
    func _firstRange(where isLate: (Range<Bound>) -> Bool) -> Int {
        var (low, high): (Int, Int) = (0, _ranges.count)
        while low < high {
            let middle: Int = (low + high) / 2
            if isLate(_ranges[middle]) { high = middle } else { low = middle + 1 }
        }
        return low
    }

    /// The number of the range that holds the value, or else of the next.
    func _range(reaching value: Bound) -> Int { _firstRange { (range: Range<Bound>) in value < range.upperBound } }

    func contains(_ value: Bound) -> Bool {
        let number: Int = _range(reaching: value)
        return number < _ranges.count && _ranges[number].lowerBound <= value
    }
}

extension RangeSet: Hashable where Bound: Hashable {
    func hash(into hasher: inout Hasher) { _ranges.hash(into: &hasher) }
}

// MARK: Changing

extension RangeSet {
    mutating func insert(contentsOf range: Range<Bound>) {
        if range.isEmpty { return }
        let start: Int = _firstRange { (other: Range<Bound>) in range.lowerBound <= other.upperBound }
        let end: Int = _firstRange { (other: Range<Bound>) in range.upperBound < other.lowerBound }
        if start == end { return _ranges.insert(range, at: start) }
        let lower: Bound = min(range.lowerBound, _ranges[start].lowerBound)
        let upper: Bound = max(range.upperBound, _ranges[end - 1].upperBound)
        _ranges.replaceSubrange(start..<end, with: [lower..<upper])
    }

    mutating func remove(contentsOf range: Range<Bound>) {
        let start: Int = _range(reaching: range.lowerBound)
        let end: Int = _firstRange { (other: Range<Bound>) in range.upperBound <= other.lowerBound }
        if range.isEmpty || start == end { return }
        let (lower, upper): (Bound, Bound) = (_ranges[start].lowerBound, _ranges[end - 1].upperBound)
        var kept: [Range<Bound>] = []
        if lower < range.lowerBound { kept.append(lower..<range.lowerBound) }
        if range.upperBound < upper { kept.append(range.upperBound..<upper) }
        _ranges.replaceSubrange(start..<end, with: kept)
    }

    @discardableResult
    mutating func insert<C: Collection>(_ index: Bound, within collection: C) -> Bool where C.Index == Bound {
        let isNew: Bool = !contains(index)
        insert(contentsOf: index..<collection.index(after: index))
        return isNew
    }

    mutating func remove<C: Collection>(_ index: Bound, within collection: C) where C.Index == Bound {
        remove(contentsOf: index..<collection.index(after: index))
    }
}

// MARK: Algebra

extension RangeSet {
    func union(_ other: RangeSet<Bound>) -> RangeSet<Bound> { RangeSet<Bound>(_ranges + other._ranges) }

    func intersection(_ other: RangeSet<Bound>) -> RangeSet<Bound> {
        var result: RangeSet<Bound> = RangeSet<Bound>()
        var (i, j): (Int, Int) = (0, 0)
        while i < _ranges.count && j < other._ranges.count {
            result.insert(contentsOf: _ranges[i].clamped(to: other._ranges[j]))
            if _ranges[i].upperBound < other._ranges[j].upperBound { i += 1 } else { j += 1 }
        }
        return result
    }

    func subtracting(_ other: RangeSet<Bound>) -> RangeSet<Bound> {
        isEmpty ? self : intersection(other._gaps(in: _ranges.first!.lowerBound..<_ranges.last!.upperBound))
    }

    /// The part of the bounds that is not in the set.
    func _gaps(in bounds: Range<Bound>) -> RangeSet<Bound> {
        var gaps: RangeSet<Bound> = RangeSet<Bound>(bounds)
        for range in _ranges { gaps.remove(contentsOf: range) }
        return gaps
    }

    func symmetricDifference(_ other: RangeSet<Bound>) -> RangeSet<Bound> {
        union(other).subtracting(intersection(other))
    }

    mutating func formUnion(_ other: RangeSet<Bound>) { self = union(other) }
    mutating func formIntersection(_ other: RangeSet<Bound>) { self = intersection(other) }
    mutating func formSymmetricDifference(_ other: RangeSet<Bound>) { self = symmetricDifference(other) }
    mutating func subtract(_ other: RangeSet<Bound>) { self = subtracting(other) }

    func isSubset(of other: RangeSet<Bound>) -> Bool { subtracting(other).isEmpty }
    func isSuperset(of other: RangeSet<Bound>) -> Bool { other.isSubset(of: self) }
    func isStrictSubset(of other: RangeSet<Bound>) -> Bool { self != other && isSubset(of: other) }
    func isStrictSuperset(of other: RangeSet<Bound>) -> Bool { other.isStrictSubset(of: self) }
    func isDisjoint(_ other: RangeSet<Bound>) -> Bool { intersection(other).isEmpty }
}
