// What Set and Dictionary share: the arrays that they keep, and indices into those.

/// The outcome of a search in a table. The last two mean nothing if the table has no index.
struct _Probe {
    /// Of the element in its array, or -1.
    let _position: Int
    /// The element's, or one in the group where the search ended.
    let _slot: Int
    let _hash: UInt64
}

/// Tables have room for 1, 3, 6, 12... elements, as Swift's do. Reserved room is rounded up only when it is full.
@_cold func _tableCapacity(toHold count: Int) -> Int {
    count <= 1 ? count : 3 &<< (64 &- ((count &- 1) / 3).leadingZeroBitCount)
}

extension Array {
    @_transparent mutating func _reserveExactly(_ needed: Int) { _makeRoom(in: &_buffer, needed: needed, isExact: true) }

    mutating func _appendToTable(_ element: Element) {
        let position: Int = count
        if !_isUnique(&_buffer) || _capacity(of: _buffer) <= position {
            _reserveExactly(_tableCapacity(toHold: position._uncheckedAdding(1)))
        }
        _append(element, at: position)
    }

    /// Fills the place with the last element, in constant time.
    mutating func _swapRemove(at position: Int) -> Element {
        _makeUnique()
        let last: Int = count &- 1
        let element: Element = _takeElement(of: _buffer, at: position)
        _initializeElement(of: _buffer, at: position, _takeElement(of: _buffer, at: last))
        _setCount(of: _buffer, to: last)
        return element
    }
}

protocol _TableIndex: Comparable, Hashable {
    var _position: Int { get }
    init(_position: Int)
}

extension _TableIndex {
    static func == (lhs: Self, rhs: Self) -> Bool { lhs._position == rhs._position }
    static func < (lhs: Self, rhs: Self) -> Bool { lhs._position < rhs._position }
    func hash(into hasher: inout Hasher) { hasher.combine(_position) }
}

/// A table, or a view of one. It must have its own `count`.
protocol _Table: Collection where Index: _TableIndex {}

extension _Table {
    var startIndex: Index { Index(_position: 0) }
    var endIndex: Index { Index(_position: count) }
    func index(after i: Index) -> Index { index(i, offsetBy: 1) }
    func distance(from start: Index, to end: Index) -> Int { end._position - start._position }

    func index(_ i: Index, offsetBy distance: Int) -> Index {
        _check(distance >= 0, "Only BidirectionalCollections can be advanced by a negative amount")
        _check(distance <= count - i._position, "Attempting to access elements using an invalid index")
        return Index(_position: i._position + distance)
    }

    func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index? {
        i <= limit && limit._position - i._position < distance ? nil : index(i, offsetBy: distance)
    }
}
