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

/// A collection's operations, as closures, and the part of it that is meant.
struct _CollectionBox<Element> {
    var _start: AnyIndex
    var _end: AnyIndex
    let _element: (AnyIndex) -> Element
    let _offset: (AnyIndex, Int) -> AnyIndex
    let _distance: (AnyIndex, AnyIndex) -> Int

    init<C: Collection>(_ base: C) where C.Element == Element {
        _start = AnyIndex(base.startIndex)
        _end = AnyIndex(base.endIndex)
        _element = { (i: AnyIndex) -> Element in base[i._unboxed(C.Index.self)] }
        _offset = { (i: AnyIndex, n: Int) -> AnyIndex in AnyIndex(base.index(i._unboxed(C.Index.self), offsetBy: n)) }
        _distance = { (start: AnyIndex, end: AnyIndex) -> Int in
            base.distance(from: start._unboxed(C.Index.self), to: end._unboxed(C.Index.self))
        }
    }
}

/// What the three wrappers share.
protocol _BoxedCollection: Collection where Index == AnyIndex, SubSequence == Self, Iterator == AnyIterator<Element> {
    var _box: _CollectionBox<Element> { get set }
}

extension _BoxedCollection {
    var startIndex: AnyIndex { _box._start }
    var endIndex: AnyIndex { _box._end }
    var count: Int { _box._distance(_box._start, _box._end) }
    func index(after i: AnyIndex) -> AnyIndex { _box._offset(i, 1) }
    subscript(position: AnyIndex) -> Element { _box._element(position) }

    subscript(bounds: Range<AnyIndex>) -> Self {
        _checkBounds(bounds)
        var part: Self = self
        part._box._start = bounds.lowerBound
        part._box._end = bounds.upperBound
        return part
    }

    func makeIterator() -> AnyIterator<Element> {
        AnyIterator<Element>(IndexingIterator<Self>(_elements: self, _position: startIndex, _end: endIndex))
    }
}

struct AnyCollection<Element>: _BoxedCollection {
    typealias Index = AnyIndex
    typealias Iterator = AnyIterator<Element>
    typealias SubSequence = AnyCollection<Element>

    var _box: _CollectionBox<Element>

    init<C: Collection>(_ base: C) where C.Element == Element { _box = _CollectionBox<Element>(base) }
}

struct AnyBidirectionalCollection<Element>: _BoxedCollection, BidirectionalCollection {
    typealias Index = AnyIndex
    typealias Iterator = AnyIterator<Element>
    typealias SubSequence = AnyBidirectionalCollection<Element>

    var _box: _CollectionBox<Element>

    init<C: BidirectionalCollection>(_ base: C) where C.Element == Element { _box = _CollectionBox<Element>(base) }
    func index(before i: AnyIndex) -> AnyIndex { _box._offset(i, -1) }
}

struct AnyRandomAccessCollection<Element>: _BoxedCollection, RandomAccessCollection {
    typealias Index = AnyIndex
    typealias Iterator = AnyIterator<Element>
    typealias SubSequence = AnyRandomAccessCollection<Element>

    var _box: _CollectionBox<Element>

    init<C: RandomAccessCollection>(_ base: C) where C.Element == Element { _box = _CollectionBox<Element>(base) }
    func index(before i: AnyIndex) -> AnyIndex { _box._offset(i, -1) }
    func index(_ i: AnyIndex, offsetBy distance: Int) -> AnyIndex { _box._offset(i, distance) }
    func distance(from start: AnyIndex, to end: AnyIndex) -> Int { _box._distance(start, end) }
}
