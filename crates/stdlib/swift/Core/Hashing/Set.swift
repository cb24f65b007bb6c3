// Set: an array of distinct elements, and an index to find them by.

struct Set<Element: Hashable>: _Table, SetAlgebra, Hashable {
    typealias ArrayLiteralElement = Element
    typealias Indices = DefaultIndices<Set<Element>>
    typealias SubSequence = Slice<Set<Element>>

    var _members: [Element]
    var _slots: _Slots

    @_transparent init() {
        _members = Array<Element>()
        _slots = _Slots()
    }

    init(minimumCapacity: Int) {
        self.init()
        reserveCapacity(minimumCapacity)
    }

    init(arrayLiteral elements: Element...) { self.init(elements) }

    init<Source: Sequence>(_ sequence: Source) where Source.Element == Element {
        if _isSameType(Source.self, Set<Element>.self) {
            self = _same(sequence)
        } else {
            self.init()
            let expected: Int = sequence.underestimatedCount
            for element in sequence {
                // A long sequence may well have few distinct elements, so room for all comes in steps.
                if count == _members.capacity { reserveCapacity(Swift.min(expected, Swift.max(count &* 64, 1024))) }
                insert(element)
            }
        }
    }

    init(_distinct members: [Element]) {
        _members = members
        _slots = _makeIndex(of: members, capacity: members.count)
    }
}

// MARK: The table

func _hash<Element: Hashable>(of element: Element, seed: UInt64) -> UInt64 {
    var hasher: Hasher = Hasher(_seed: seed)
    element.hash(into: &hasher)
    return _convert(hasher.finalize())
}

@inline(never) func _makeIndex<Element: Hashable>(of members: [Element], capacity: Int) -> _Slots {
    if capacity <= Set<Element>._mostUnindexed { return _Slots() }
    let slots: _Slots = _Slots(capacity: capacity)
    for position in members.indices {
        let hash: UInt64 = _hash(of: _element(of: members._buffer, at: position), seed: slots._seed)
        slots._insert(position, hash: hash, in: slots._lastGroup(for: hash))
    }
    slots._leaveRoom()
    return slots
}

extension Set {
    @_transparent static var _isQuickToCompare: Bool { _isTrivial(Element.self) && _size(of: Element.self) <= 8 }
    /// The most elements that are searched one by one.
    @_transparent static var _mostUnindexed: Int { _isQuickToCompare ? 12 : 3 }

    @_transparent func _member(at position: Int) -> Element { _element(of: _members._buffer, at: position) }

    func _search(_ element: Element) -> _Probe {
        if !_slots._exists { return _Probe(_position: _scan(for: element), _slot: 0, _hash: 0) }
        let hash: UInt64 = _hash(of: element, seed: _slots._seed)
        var group: Int = _slots._home(of: hash)
        while true {
            var lanes: _Lanes = _slots._candidates(in: group, for: hash)
            while !lanes._isEmpty {
                let slot: Int = lanes._first(in: group)
                let position: Int = _slots._position(at: slot)
                if _member(at: position) == element { return _Probe(_position: position, _slot: slot, _hash: hash) }
                lanes._removeFirst()
            }
            if _slots._endsSearch(group) { return _Probe(_position: -1, _slot: group &<< 3, _hash: hash) }
            group = _slots._group(after: group)
        }
    }

    /// Stopping at the match would be a branch that is often guessed wrong, which costs more than quick comparisons.
    @_transparent func _scan(for element: Element) -> Int {
        var (position, found): (Int, Int) = (count, -1)
        while position > 0 && (Set<Element>._isQuickToCompare || found < 0) {
            position &-= 1
            found = _select(_member(at: position) == element, position, found)
        }
        return found
    }

    /// The element's position, or -1.
    @_transparent func _position(of element: Element) -> Int { _search(element)._position }

    /// Adds an element that a search has just failed to find.
    mutating func _add(_ element: Element, _ probe: _Probe) {
        _members._appendToTable(element)
        if _slots._room == 0 { return _reindex() }
        _slots._makeUnique()
        _slots._insert(count &- 1, hash: probe._hash, in: probe._slot &>> 3)
    }

    /// The old index goes first, so that the two are never in memory together.
    @_transparent mutating func _reindex() {
        _slots = _Slots()
        _slots = _makeIndex(of: _members, capacity: capacity)
    }

    /// Removes an element that was found. The last element takes its position.
    mutating func _remove(_ probe: _Probe) -> Element {
        if _slots._exists {
            _slots._makeUnique()
            let last: Int = count &- 1
            if probe._position != last { _slots._setPosition(probe._position, at: _probe(at: last)._slot) }
            _slots._erase(probe._slot)
        }
        return _members._swapRemove(at: probe._position)
    }

    func _probe(at position: Int) -> _Probe {
        if !_slots._exists { return _Probe(_position: position, _slot: 0, _hash: 0) }
        let hash: UInt64 = _hash(of: _member(at: position), seed: _slots._seed)
        return _Probe(_position: position, _slot: _slots._slot(of: position, hash: hash), _hash: hash)
    }
}

// MARK: Collection

extension Set {
    struct Index: _TableIndex {
        let _position: Int
    }

    struct Iterator: IteratorProtocol {
        var _members: IndexingIterator<[Element]>

        @_transparent mutating func next() -> Element? { _members.next() }
    }

    @_transparent func makeIterator() -> Iterator { Iterator(_members: _members.makeIterator()) }
    @_transparent func _makeArray() -> [Element] { _members }

    @_transparent var count: Int { _members.count }
    @_transparent var isEmpty: Bool { _members.isEmpty }
    var capacity: Int { _tableCapacity(toHold: _members.capacity) }

    func _checked(_ index: Index) -> Int {
        _check(index._position < count, "Attempting to access Set elements using an invalid index")
        return index._position
    }

    subscript(position: Index) -> Element { _member(at: _checked(position)) }

    @_transparent func contains(_ member: Element) -> Bool { _position(of: member) >= 0 }
    func _containsWithoutScanning(_ member: Element) -> Bool? { contains(member) }

    func firstIndex(of member: Element) -> Index? {
        let position: Int = _position(of: member)
        return position < 0 ? nil : Index(_position: position)
    }

    func index(of member: Element) -> Index? { firstIndex(of: member) }

    func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> Set<Element> {
        Set<Element>(_distinct: try _members._filter(isIncluded))
    }

    static func == (lhs: Set<Element>, rhs: Set<Element>) -> Bool {
        lhs._members._isIdentical(to: rhs._members) || lhs.count == rhs.count && rhs.isSuperset(of: lhs)
    }

    /// A sum, so that the order does not matter.
    func hash(into hasher: inout Hasher) {
        var sum: Int = 0
        for member in _members { sum &+= member.hashValue }
        hasher.combine(sum)
    }
}

// MARK: Changing

extension Set {
    mutating func reserveCapacity(_ minimumCapacity: Int) {
        if minimumCapacity <= capacity { return }
        _members._reserveExactly(minimumCapacity)
        _reindex()
    }

    @discardableResult mutating func insert(_ newMember: Element) -> (inserted: Bool, memberAfterInsert: Element) {
        let probe: _Probe = _search(newMember)
        if probe._position >= 0 { return (inserted: false, memberAfterInsert: _member(at: probe._position)) }
        _add(newMember, probe)
        return (inserted: true, memberAfterInsert: newMember)
    }

    @discardableResult mutating func update(with newMember: Element) -> Element? {
        let probe: _Probe = _search(newMember)
        if probe._position < 0 {
            _add(newMember, probe)
            return .none
        }
        let old: Element = _members[probe._position]
        _members[probe._position] = newMember
        return .some(old)
    }

    @discardableResult mutating func remove(_ member: Element) -> Element? {
        let probe: _Probe = _search(member)
        return probe._position < 0 ? .none : .some(_remove(probe))
    }

    @discardableResult mutating func remove(at position: Index) -> Element { _remove(_probe(at: _checked(position))) }

    @discardableResult mutating func removeFirst() -> Element {
        _check(!isEmpty, "Can't removeFirst from an empty Set")
        return remove(at: startIndex)
    }

    mutating func popFirst() -> Element? { isEmpty ? .none : .some(remove(at: startIndex)) }

    mutating func removeAll(keepingCapacity keepCapacity: Bool = false) {
        if !keepCapacity {
            self = Set<Element>()
        } else if !isEmpty {
            if _slots._exists {
                _slots._makeUnique()
                if count < _slots._groupCount / 16 {
                    for position in _members.indices { _slots._erase(_probe(at: position)._slot) }
                } else {
                    _slots._clear()
                }
            }
            _members.removeAll(keepingCapacity: true)
        }
    }
}

typealias SetIndex<Element: Hashable> = Set<Element>.Index
typealias SetIterator<Element: Hashable> = Set<Element>.Iterator

// MARK: For the compiler

func _setConvert<A: Hashable, B: Hashable>(_ source: Set<A>) -> Set<B> {
    let members: [B] = _arrayConvert(source._members)
    return Set<B>(members)
}

func _setCast<A: Hashable, B: Hashable>(_ source: Set<A>) -> Set<B>? {
    let converted: [B]? = _arrayCast(source._members)
    guard let members = converted else { return nil }
    return Set<B>(members)
}
