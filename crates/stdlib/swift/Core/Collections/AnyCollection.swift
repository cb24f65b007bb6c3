// Collections whose types are hidden.

protocol _IndexBox {
    func _isEqual(to other: AnyIndex) -> Bool
    func _isLess(than other: AnyIndex) -> Bool
}

struct _ConcreteIndexBox<Base: Comparable>: _IndexBox {
    let _base: Base

    func _isEqual(to other: AnyIndex) -> Bool { _base == other._unboxed(Base.self) }
    func _isLess(than other: AnyIndex) -> Bool { _base < other._unboxed(Base.self) }
}

struct AnyIndex: Comparable {
    let _box: any _IndexBox

    init<Base: Comparable>(_ base: Base) { _box = _ConcreteIndexBox<Base>(_base: base) }

    func _unboxed<Base: Comparable>(_: Base.Type) -> Base {
        guard let box = _box as? _ConcreteIndexBox<Base> else { _trap("Base index types differ") }
        return box._base
    }

    static func == (lhs: AnyIndex, rhs: AnyIndex) -> Bool { lhs._box._isEqual(to: rhs) }
    static func < (lhs: AnyIndex, rhs: AnyIndex) -> Bool { lhs._box._isLess(than: rhs) }
}

enum _Traversal {
    case forward, bidirectional, randomAccess
}

/// A collection's operations, as closures, and the part of it that is meant.
struct _CollectionBox<Element> {
    var _bounds: Range<AnyIndex>
    let _traversal: _Traversal
    let _element: (AnyIndex) -> Element
    let _offset: (AnyIndex, Int, _ limit: AnyIndex?) -> AnyIndex?
    let _distance: (AnyIndex, AnyIndex) -> Int
    let _iterator: (Range<AnyIndex>) -> AnyIterator<Element>

    init<C: Collection>(_ base: C) where C.Element == Element {
        _bounds = Range<AnyIndex>(_from: AnyIndex(base.startIndex), to: AnyIndex(base.endIndex))
        _traversal =
            C.self is any RandomAccessCollection.Type
            ? .randomAccess : C.self is any BidirectionalCollection.Type ? .bidirectional : .forward
        _element = { (i: AnyIndex) -> Element in base[i._unboxed(C.Index.self)] }
        _offset = { (i: AnyIndex, distance: Int, limit: AnyIndex?) -> AnyIndex? in
            let start: C.Index = i._unboxed(C.Index.self)
            guard let last = limit?._unboxed(C.Index.self) else {
                return AnyIndex(base.index(start, offsetBy: distance))
            }
            guard let moved = base.index(start, offsetBy: distance, limitedBy: last) else { return nil }
            return AnyIndex(moved)
        }
        _distance = { (start: AnyIndex, end: AnyIndex) -> Int in
            base.distance(from: start._unboxed(C.Index.self), to: end._unboxed(C.Index.self))
        }
        _iterator = { (bounds: Range<AnyIndex>) -> AnyIterator<Element> in
            let start: C.Index = bounds.lowerBound._unboxed(C.Index.self)
            return AnyIterator<Element>(base[start..<bounds.upperBound._unboxed(C.Index.self)].makeIterator())
        }
    }

    /// One of the wrappers is not wrapped again.
    static func _of<C: Collection>(_ base: C) -> _CollectionBox<Element> where C.Element == Element {
        if _isSameType(C.self, AnyCollection<Element>.self) {
            return (_same(base) as AnyCollection<Element>)._box
        } else if _isSameType(C.self, AnyBidirectionalCollection<Element>.self) {
            return (_same(base) as AnyBidirectionalCollection<Element>)._box
        } else {
            return _CollectionBox<Element>(base)
        }
    }
}

/// What the three wrappers share.
protocol _BoxedCollection: Collection where Index == AnyIndex, SubSequence == Self, Iterator == AnyIterator<Element> {
    var _box: _CollectionBox<Element> { get set }
}

extension _BoxedCollection {
    var startIndex: AnyIndex { _box._bounds.lowerBound }
    var endIndex: AnyIndex { _box._bounds.upperBound }
    func makeIterator() -> AnyIterator<Element> { _box._iterator(_box._bounds) }
    subscript(position: AnyIndex) -> Element { _box._element(position) }

    func index(after i: AnyIndex) -> AnyIndex { index(i, offsetBy: 1) }
    func index(_ i: AnyIndex, offsetBy distance: Int) -> AnyIndex { _box._offset(i, distance, nil)! }
    func distance(from start: AnyIndex, to end: AnyIndex) -> Int { _box._distance(start, end) }

    func index(_ i: AnyIndex, offsetBy distance: Int, limitedBy limit: AnyIndex) -> AnyIndex? {
        _box._offset(i, distance, limit)
    }

    subscript(bounds: Range<AnyIndex>) -> Self {
        _checkBounds(bounds)
        var part: Self = self
        part._box._bounds = bounds
        return part
    }
}

// These are more specific than the defaults of either protocol alone.
extension _BoxedCollection where Self: BidirectionalCollection {
    func index(before i: AnyIndex) -> AnyIndex { _box._offset(i, -1, nil)! }
    func index(_ i: AnyIndex, offsetBy distance: Int) -> AnyIndex { _box._offset(i, distance, nil)! }
    func distance(from start: AnyIndex, to end: AnyIndex) -> Int { _box._distance(start, end) }
}

struct AnyCollection<Element>: _BoxedCollection {
    typealias Index = AnyIndex
    typealias Iterator = AnyIterator<Element>
    typealias SubSequence = AnyCollection<Element>

    var _box: _CollectionBox<Element>

    init<C: Collection>(_ base: C) where C.Element == Element { _box = _CollectionBox<Element>._of(base) }
}

struct AnyBidirectionalCollection<Element>: _BoxedCollection, BidirectionalCollection {
    typealias Index = AnyIndex
    typealias Iterator = AnyIterator<Element>
    typealias SubSequence = AnyBidirectionalCollection<Element>

    var _box: _CollectionBox<Element>

    init<C: BidirectionalCollection>(_ base: C) where C.Element == Element { _box = _CollectionBox<Element>._of(base) }

    init?(_ other: AnyCollection<Element>) {
        if other._box._traversal == .forward { return nil }
        _box = other._box
    }
}

struct AnyRandomAccessCollection<Element>: _BoxedCollection, RandomAccessCollection {
    typealias Index = AnyIndex
    typealias Iterator = AnyIterator<Element>
    typealias SubSequence = AnyRandomAccessCollection<Element>

    var _box: _CollectionBox<Element>

    init<C: RandomAccessCollection>(_ base: C) where C.Element == Element { _box = _CollectionBox<Element>(base) }
    init?(_ other: AnyBidirectionalCollection<Element>) { self.init(AnyCollection<Element>(other)) }

    init?(_ other: AnyCollection<Element>) {
        if other._box._traversal != .randomAccess { return nil }
        _box = other._box
    }
}
