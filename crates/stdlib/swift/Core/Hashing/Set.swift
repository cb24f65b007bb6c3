// Set: an array of distinct elements, and an index to find them by.

struct Set<Element: Hashable>: Collection, SetAlgebra, Hashable {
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
            // A long sequence may well have few distinct elements.
            self.init(minimumCapacity: Swift.min(sequence.underestimatedCount, 1024))
            formUnion(sequence)
        }
    }

    init(_distinct members: [Element]) {
        _members = members
        _slots = members.isEmpty ? _Slots() : _Slots()._resized(toHold: members.count)
        for position in members.indices {
            let hash: UInt64 = _hash(of: members[position])
            _slots._write(_Slots._word(hash: hash, position: position), at: _slots._vacancy(for: hash))
        }
    }
}

// MARK: The table

extension Set {
    @_transparent func _hash(of element: Element) -> UInt64 {
        var hasher: Hasher = Hasher(_seed: _slots._seed)
        element.hash(into: &hasher)
        return _convert(hasher.finalize())
    }

    /// There must be slots.
    func _search(_ element: Element) -> _Probe {
        let hash: UInt64 = _hash(of: element)
        var slot: Int = _slots._home(of: hash)
        while true {
            let word: UInt64 = _slots._word(at: slot)
            let position: Int = _Slots._position(in: word)
            if word == 0 || (word ^ hash) &>> 32 == 0 && _element(of: _members._buffer, at: position) == element {
                return _Probe(_position: position, _slot: slot, _hash: hash)
            }
            slot = _slots._slot(after: slot)
        }
    }

    /// The element's position, or -1.
    @_transparent func _position(of element: Element) -> Int { isEmpty ? -1 : _search(element)._position }

    /// Searches a table that has room for one more.
    @_transparent mutating func _searchToInsert(_ element: Element) -> _Probe {
        if count >= _slots._limit { _slots = _slots._grown() }
        return _search(element)
    }

    /// Adds an element that `_searchToInsert` has just failed to find.
    mutating func _add(_ element: Element, _ probe: _Probe) {
        _slots._makeUnique()
        _slots._write(_Slots._word(hash: probe._hash, position: count), at: probe._slot)
        _members.append(element)
    }

    /// Removes an element that was found. The last element takes its position.
    mutating func _remove(_ probe: _Probe) -> Element {
        _slots._makeUnique()
        let last: Int = count &- 1
        if probe._position != last {
            let slot: Int = _probe(at: last)._slot
            _slots._write(_Slots._word(hash: _slots._word(at: slot), position: probe._position), at: slot)
        }
        _slots._erase(probe._slot)
        return _members._swapRemove(at: probe._position)
    }

    func _probe(at position: Int) -> _Probe {
        let hash: UInt64 = _hash(of: _members[position])
        return _Probe(_position: position, _slot: _slots._slot(of: position, hash: hash), _hash: hash)
    }
}

// MARK: Collection

extension Set {
    struct Index: Comparable, Hashable {
        let _position: Int

        static func == (lhs: Index, rhs: Index) -> Bool { lhs._position == rhs._position }
        static func < (lhs: Index, rhs: Index) -> Bool { lhs._position < rhs._position }
        func hash(into hasher: inout Hasher) { hasher.combine(_position) }
    }

    struct Iterator: IteratorProtocol {
        var _members: IndexingIterator<[Element]>

        @_transparent mutating func next() -> Element? { _members.next() }
    }

    @_transparent func makeIterator() -> Iterator { Iterator(_members: _members.makeIterator()) }
    @_transparent func _makeArray() -> [Element] { _members }

    @_transparent var count: Int { _members.count }
    @_transparent var isEmpty: Bool { _members.isEmpty }
    var capacity: Int { Swift.max(_slots._limit, 0) }
    var startIndex: Index { Index(_position: 0) }
    var endIndex: Index { Index(_position: count) }
    func index(after i: Index) -> Index { Index(_position: i._position + 1) }
    func distance(from start: Index, to end: Index) -> Int { end._position - start._position }

    func index(_ i: Index, offsetBy distance: Int) -> Index {
        _check(distance >= 0, "Only BidirectionalCollections can be advanced by a negative amount")
        return Index(_position: i._position + distance)
    }

    subscript(position: Index) -> Element {
        _check(position._position < count, "Attempting to access Set elements using an invalid index")
        return _members[position._position]
    }

    @_transparent func contains(_ member: Element) -> Bool { _position(of: member) >= 0 }

    func firstIndex(of member: Element) -> Index? {
        let position: Int = _position(of: member)
        return position < 0 ? nil : Index(_position: position)
    }

    func index(of member: Element) -> Index? { firstIndex(of: member) }

    func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> Set<Element> {
        Set<Element>(_distinct: try _members._filter(isIncluded))
    }

    static func == (lhs: Set<Element>, rhs: Set<Element>) -> Bool { lhs.count == rhs.count && rhs.isSuperset(of: lhs) }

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
        _slots = _slots._resized(toHold: minimumCapacity)
        _members.reserveCapacity(minimumCapacity)
    }

    @discardableResult mutating func insert(_ newMember: Element) -> (inserted: Bool, memberAfterInsert: Element) {
        let probe: _Probe = _searchToInsert(newMember)
        if probe._position >= 0 {
            return (inserted: false, memberAfterInsert: _element(of: _members._buffer, at: probe._position))
        }
        _add(newMember, probe)
        return (inserted: true, memberAfterInsert: newMember)
    }

    @discardableResult mutating func update(with newMember: Element) -> Element? {
        let probe: _Probe = _searchToInsert(newMember)
        if probe._position < 0 {
            _add(newMember, probe)
            return .none
        }
        let old: Element = _members[probe._position]
        _members[probe._position] = newMember
        return .some(old)
    }

    @discardableResult mutating func remove(_ member: Element) -> Element? {
        if isEmpty { return .none }
        let probe: _Probe = _search(member)
        return probe._position < 0 ? .none : .some(_remove(probe))
    }

    @discardableResult mutating func remove(at position: Index) -> Element {
        _check(position._position < count, "Attempting to access Set elements using an invalid index")
        return _remove(_probe(at: position._position))
    }

    @discardableResult mutating func removeFirst() -> Element {
        _check(!isEmpty, "Can't removeFirst from an empty Set")
        return remove(at: startIndex)
    }

    mutating func popFirst() -> Element? { isEmpty ? .none : .some(remove(at: startIndex)) }

    mutating func removeAll(keepingCapacity keepCapacity: Bool = false) {
        if !keepCapacity {
            self = Set<Element>()
        } else if !isEmpty {
            _members.removeAll(keepingCapacity: true)
            _slots._makeUnique()
            _slots._clear()
        }
    }
}

// MARK: Algebra

// With another set, the work is in proportion to the smaller of the two.
extension Set {
    func subtracting(_ other: Set<Element>) -> Set<Element> {
        if other.count < count / 4 { return subtracting(other._members) }
        return filter { (member: Element) -> Bool in !other.contains(member) }
    }

    mutating func subtract(_ other: Set<Element>) {
        if other.count < count { subtract(other._members) } else { self = subtracting(other) }
    }

    func intersection(_ other: Set<Element>) -> Set<Element> {
        if other.count < count / 4 { return intersection(other._members) }
        return filter { (member: Element) -> Bool in other.contains(member) }
    }

    mutating func formIntersection(_ other: Set<Element>) { self = intersection(other) }

    func isSuperset(of other: Set<Element>) -> Bool { other.count <= count && isSuperset(of: other._members) }
    func isSubset(of other: Set<Element>) -> Bool { other.isSuperset(of: self) }
    func isStrictSuperset(of other: Set<Element>) -> Bool { other.count < count && isSuperset(of: other._members) }
    func isStrictSubset(of other: Set<Element>) -> Bool { other.isStrictSuperset(of: self) }

    func isDisjoint(with other: Set<Element>) -> Bool {
        other.count < count ? isDisjoint(with: other._members) : other.isDisjoint(with: _members)
    }
}

extension Set {
    mutating func formUnion<S: Sequence>(_ other: S) where S.Element == Element {
        for element in other { insert(element) }
    }

    mutating func subtract<S: Sequence>(_ other: S) where S.Element == Element {
        for element in other { remove(element) }
    }

    mutating func formIntersection<S: Sequence>(_ other: S) where S.Element == Element { self = intersection(other) }

    mutating func formSymmetricDifference<S: Sequence>(_ other: S) where S.Element == Element {
        for element in Set<Element>(other) {
            if remove(element) == nil { insert(element) }
        }
    }

    func union<S: Sequence>(_ other: S) -> Set<Element> where S.Element == Element {
        var result: Set<Element> = self
        result.formUnion(other)
        return result
    }

    func subtracting<S: Sequence>(_ other: S) -> Set<Element> where S.Element == Element {
        var result: Set<Element> = self
        result.subtract(other)
        return result
    }

    /// The members are this set's, which matters when equal elements can be told apart.
    func intersection<S: Sequence>(_ other: S) -> Set<Element> where S.Element == Element {
        var result: Set<Element> = Set<Element>()
        for element in other {
            let position: Int = _position(of: element)
            if position >= 0 { result.insert(_members[position]) }
        }
        return result
    }

    func symmetricDifference<S: Sequence>(_ other: S) -> Set<Element> where S.Element == Element {
        var result: Set<Element> = self
        result.formSymmetricDifference(other)
        return result
    }

    func isSuperset<S: Sequence>(of other: S) -> Bool where S.Element == Element {
        other.allSatisfy { (element: Element) -> Bool in self.contains(element) }
    }

    func isSubset<S: Sequence>(of other: S) -> Bool where S.Element == Element { intersection(other).count == count }

    func isStrictSuperset<S: Sequence>(of other: S) -> Bool where S.Element == Element {
        isStrictSuperset(of: Set<Element>(other))
    }

    func isStrictSubset<S: Sequence>(of other: S) -> Bool where S.Element == Element {
        isStrictSubset(of: Set<Element>(other))
    }

    func isDisjoint<S: Sequence>(with other: S) -> Bool where S.Element == Element {
        !other.contains(where: { (element: Element) -> Bool in self.contains(element) })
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
