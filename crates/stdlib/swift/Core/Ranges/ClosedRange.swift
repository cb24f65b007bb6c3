struct ClosedRange<Bound: Comparable>: RangeExpression, Equatable {
    let lowerBound: Bound
    let upperBound: Bound

    @_transparent init(_from lower: Bound, through upper: Bound) {
        lowerBound = lower
        upperBound = upper
    }

    init(uncheckedBounds bounds: (lower: Bound, upper: Bound)) { self.init(_from: bounds.lower, through: bounds.upper) }

    @_transparent var isEmpty: Bool { false }
    @_transparent func contains(_ element: Bound) -> Bool { lowerBound <= element && element <= upperBound }

    func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound {
        Range<Bound>(_from: lowerBound, to: collection.index(after: upperBound))
    }

    func clamped(to limits: ClosedRange<Bound>) -> ClosedRange<Bound> {
        ClosedRange<Bound>(
            _from: lowerBound._clamped(limits.lowerBound, limits.upperBound),
            through: upperBound._clamped(limits.lowerBound, limits.upperBound))
    }

    func overlaps(_ other: ClosedRange<Bound>) -> Bool {
        lowerBound <= other.upperBound && other.lowerBound <= upperBound
    }

    func overlaps(_ other: Range<Bound>) -> Bool { other.overlaps(self) }

    static func == (lhs: ClosedRange<Bound>, rhs: ClosedRange<Bound>) -> Bool {
        lhs.lowerBound == rhs.lowerBound && lhs.upperBound == rhs.upperBound
    }
}

extension ClosedRange: Hashable where Bound: Hashable {
    func hash(into hasher: inout Hasher) {
        hasher.combine(lowerBound)
        hasher.combine(upperBound)
    }
}

extension ClosedRange: Sequence, Collection, BidirectionalCollection, RandomAccessCollection
where Bound: Strideable, Bound.Stride: SignedInteger {
    typealias Element = Bound
    typealias Indices = DefaultIndices<ClosedRange<Bound>>
    typealias Iterator = IndexingIterator<ClosedRange<Bound>>
    typealias SubSequence = Slice<ClosedRange<Bound>>

    /// The end has a case of its own, as no `Bound` may lie beyond the last.
    enum Index: Comparable {
        case pastEnd
        case inRange(Bound)

        static func == (lhs: Index, rhs: Index) -> Bool {
            if case .inRange(let left) = lhs, case .inRange(let right) = rhs { return left == right }
            return _caseIndex(lhs) == _caseIndex(rhs)
        }

        static func < (lhs: Index, rhs: Index) -> Bool {
            if case .inRange(let left) = lhs, case .inRange(let right) = rhs { return left < right }
            return _caseIndex(lhs) > _caseIndex(rhs)
        }
    }

    init(_ other: Range<Bound>) {
        _check(!other.isEmpty, "Can't form an empty closed range")
        self.init(_from: other.lowerBound, through: other.upperBound.advanced(by: -1))
    }

    init(_ other: ClosedRange<Bound>) { self = other }

    @_transparent var startIndex: Index { .inRange(lowerBound) }
    @_transparent var endIndex: Index { .pastEnd }
    @_transparent var count: Int { Int(lowerBound.distance(to: upperBound)) + 1 }

    subscript(position: Index) -> Bound {
        guard case .inRange(let value) = position else { _trap("Index out of range") }
        return value
    }

    func index(after i: Index) -> Index {
        guard case .inRange(let value) = i else { _trap("Incrementing past end index") }
        return value == upperBound ? .pastEnd : .inRange(value.advanced(by: 1))
    }

    func index(before i: Index) -> Index {
        guard case .inRange(let value) = i else { return .inRange(upperBound) }
        _check(value > lowerBound, "Incrementing past start index")
        return .inRange(value.advanced(by: -1))
    }

    /// How far an index is from the last element: one for the end, and otherwise zero or less.
    func _offsetFromLast(_ i: Index) -> Int {
        guard case .inRange(let value) = i else { return 1 }
        return Int(upperBound.distance(to: value))
    }

    func index(_ i: Index, offsetBy distance: Int) -> Index {
        let offset: Int = _offsetFromLast(i) + distance
        if offset == 1 { return .pastEnd }
        _check(offset < 1, "Advancing past end index")
        let value: Bound = upperBound.advanced(by: Bound.Stride(offset))
        _check(value >= lowerBound, "Advancing past start index")
        return .inRange(value)
    }

    func distance(from start: Index, to end: Index) -> Int { _offsetFromLast(end) - _offsetFromLast(start) }
    func _containsWithoutScanning(_ element: Bound) -> Bool? { contains(element) }
    func firstIndex(of element: Bound) -> Index? { contains(element) ? Index.inRange(element) : nil }
    func lastIndex(of element: Bound) -> Index? { firstIndex(of: element) }
}

extension ClosedRange.Index: Hashable where Bound: Hashable {
    func hash(into hasher: inout Hasher) {
        if case .inRange(let value) = self { hasher.combine(value) }
    }
}
