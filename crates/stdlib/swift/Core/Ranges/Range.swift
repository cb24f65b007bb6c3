// Half-open ranges, and what all ranges share.

protocol RangeExpression<Bound> {
    associatedtype Bound: Comparable
    func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound
    func contains(_ element: Bound) -> Bool
}

extension RangeExpression {
    @_transparent static func ~= (pattern: Self, value: Bound) -> Bool { pattern.contains(value) }
}

extension Comparable {
    @_transparent static func ..< (minimum: Self, maximum: Self) -> Range<Self> {
        _check(minimum <= maximum, "Range requires lowerBound <= upperBound")
        return Range<Self>(_from: minimum, to: maximum)
    }

    @_transparent static func ... (minimum: Self, maximum: Self) -> ClosedRange<Self> {
        _check(minimum <= maximum, "Range requires lowerBound <= upperBound")
        return ClosedRange<Self>(_from: minimum, through: maximum)
    }

    @_transparent static prefix func ..< (maximum: Self) -> PartialRangeUpTo<Self> {
        _check(maximum._isOrdered, "Range cannot have an unordered upper bound.")
        return PartialRangeUpTo<Self>(maximum)
    }

    @_transparent static prefix func ... (maximum: Self) -> PartialRangeThrough<Self> {
        _check(maximum._isOrdered, "Range cannot have an unordered upper bound.")
        return PartialRangeThrough<Self>(maximum)
    }

    @_transparent static postfix func ... (minimum: Self) -> PartialRangeFrom<Self> {
        _check(minimum._isOrdered, "Range cannot have an unordered lower bound.")
        return PartialRangeFrom<Self>(minimum)
    }

    @_transparent var _isOrdered: Bool { !_isPrimitiveFloat(Self.self) || self == self }
}

struct Range<Bound: Comparable>: RangeExpression, Equatable {
    let lowerBound: Bound
    let upperBound: Bound

    @_transparent init(_from lower: Bound, to upper: Bound) {
        lowerBound = lower
        upperBound = upper
    }

    init(uncheckedBounds bounds: (lower: Bound, upper: Bound)) { self.init(_from: bounds.lower, to: bounds.upper) }

    @_transparent var isEmpty: Bool { lowerBound == upperBound }
    @_transparent func contains(_ element: Bound) -> Bool { lowerBound <= element && element < upperBound }
    @_transparent func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound { self }

    func clamped(to limits: Range<Bound>) -> Range<Bound> {
        Range<Bound>(
            _from: lowerBound._clamped(limits.lowerBound, limits.upperBound),
            to: upperBound._clamped(limits.lowerBound, limits.upperBound))
    }

    func overlaps(_ other: Range<Bound>) -> Bool {
        lowerBound < other.upperBound && other.lowerBound < upperBound && !isEmpty && !other.isEmpty
    }

    func overlaps(_ other: ClosedRange<Bound>) -> Bool {
        lowerBound <= other.upperBound && other.lowerBound < upperBound && !isEmpty
    }

    static func == (lhs: Range<Bound>, rhs: Range<Bound>) -> Bool {
        lhs.lowerBound == rhs.lowerBound && lhs.upperBound == rhs.upperBound
    }
}

extension Comparable {
    func _clamped(_ low: Self, _ high: Self) -> Self { self < low ? low : high < self ? high : self }
}

extension Range: Hashable where Bound: Hashable {
    func hash(into hasher: inout Hasher) {
        hasher.combine(lowerBound)
        hasher.combine(upperBound)
    }
}

extension Range: Sequence, Collection, BidirectionalCollection, RandomAccessCollection
where Bound: Strideable, Bound.Stride: SignedInteger {
    typealias Element = Bound
    typealias Index = Bound
    typealias Indices = Range<Bound>
    typealias Iterator = IndexingIterator<Range<Bound>>
    typealias SubSequence = Range<Bound>

    init(_ other: ClosedRange<Bound>) { self.init(_from: other.lowerBound, to: other.upperBound.advanced(by: 1)) }
    init(_ other: Range<Bound>) { self = other }

    @_transparent var startIndex: Bound { lowerBound }
    @_transparent var endIndex: Bound { upperBound }
    @_transparent var indices: Range<Bound> { self }
    @_transparent var count: Int { Int(lowerBound.distance(to: upperBound)) }

    @_transparent subscript(position: Bound) -> Bound {
        _check(contains(position), "Index out of range")
        return position
    }

    subscript(bounds: Range<Bound>) -> Range<Bound> { bounds }

    @_transparent func index(after i: Bound) -> Bound {
        _check(contains(i), "Index out of bounds")
        return i.advanced(by: 1)
    }

    @_transparent func index(before i: Bound) -> Bound {
        let position: Bound = i.advanced(by: -1)
        _check(contains(position), "Index out of range")
        return position
    }

    func distance(from start: Bound, to end: Bound) -> Int { Int(start.distance(to: end)) }

    func index(_ i: Bound, offsetBy distance: Int) -> Bound {
        let position: Bound = i.advanced(by: Bound.Stride(distance))
        _check(lowerBound <= position && position <= upperBound, "Index out of range")
        return position
    }

    @_transparent func _advance(_ position: inout Bound, to end: Bound) -> Bound? {
        let current: Bound = position
        if current >= end { return nil }
        position = current.advanced(by: 1)
        return current
    }

    func _containsWithoutScanning(_ element: Bound) -> Bool? { contains(element) }
    func firstIndex(of element: Bound) -> Bound? { contains(element) ? element : nil }
    func lastIndex(of element: Bound) -> Bound? { firstIndex(of: element) }
}

typealias CountableRange<Bound: Strideable> = Range<Bound>
typealias CountableClosedRange<Bound: Strideable> = ClosedRange<Bound>
typealias CountablePartialRangeFrom<Bound: Strideable> = PartialRangeFrom<Bound>

// MARK: One-sided ranges

struct PartialRangeUpTo<Bound: Comparable>: RangeExpression {
    let upperBound: Bound

    @_transparent init(_ upperBound: Bound) { self.upperBound = upperBound }
    @_transparent func contains(_ element: Bound) -> Bool { element < upperBound }

    func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound {
        collection.startIndex..<upperBound
    }
}

struct PartialRangeThrough<Bound: Comparable>: RangeExpression {
    let upperBound: Bound

    @_transparent init(_ upperBound: Bound) { self.upperBound = upperBound }
    @_transparent func contains(_ element: Bound) -> Bool { element <= upperBound }

    func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound {
        collection.startIndex..<collection.index(after: upperBound)
    }
}

struct PartialRangeFrom<Bound: Comparable>: RangeExpression {
    let lowerBound: Bound

    @_transparent init(_ lowerBound: Bound) { self.lowerBound = lowerBound }
    @_transparent func contains(_ element: Bound) -> Bool { lowerBound <= element }

    func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound {
        lowerBound..<collection.endIndex
    }
}

extension PartialRangeFrom: Sequence where Bound: Strideable, Bound.Stride: SignedInteger {
    typealias Element = Bound

    struct Iterator: IteratorProtocol {
        typealias Element = Bound

        var _current: Bound

        mutating func next() -> Bound? {
            let value: Bound = _current
            _current = value.advanced(by: 1)
            return value
        }
    }

    func makeIterator() -> Iterator { Iterator(_current: lowerBound) }
}

/// The `...` of `collection[...]` is this function, which is never called.
enum UnboundedRange_ {
    static postfix func ... (_: UnboundedRange_) {}
}

typealias UnboundedRange = (UnboundedRange_) -> Void
