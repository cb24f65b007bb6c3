// The algebra of Set, with another set or with any sequence.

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
            if position >= 0 { result.insert(_member(at: position)) }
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
