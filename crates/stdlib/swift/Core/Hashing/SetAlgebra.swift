// Sets in general, and sets of bits.

protocol SetAlgebra<Element>: Equatable, ExpressibleByArrayLiteral {
    associatedtype Element
    associatedtype ArrayLiteralElement = Element

    init()
    init<S: Sequence>(_ sequence: S) where S.Element == Element

    var isEmpty: Bool { get }
    func contains(_ member: Element) -> Bool
    func union(_ other: Self) -> Self
    func intersection(_ other: Self) -> Self
    func symmetricDifference(_ other: Self) -> Self
    func subtracting(_ other: Self) -> Self
    func isSubset(of other: Self) -> Bool
    func isSuperset(of other: Self) -> Bool
    func isDisjoint(with other: Self) -> Bool

    @discardableResult mutating func insert(_ newMember: Element) -> (inserted: Bool, memberAfterInsert: Element)
    @discardableResult mutating func remove(_ member: Element) -> Element?
    @discardableResult mutating func update(with newMember: Element) -> Element?
    mutating func formUnion(_ other: Self)
    mutating func formIntersection(_ other: Self)
    mutating func formSymmetricDifference(_ other: Self)
    mutating func subtract(_ other: Self)
}

extension SetAlgebra {
    init<S: Sequence>(_ sequence: S) where S.Element == Element {
        self.init()
        for element in sequence { insert(element) }
    }

    var isEmpty: Bool { self == Self() }
    func subtracting(_ other: Self) -> Self { intersection(symmetricDifference(other)) }
    mutating func subtract(_ other: Self) { self = subtracting(other) }

    func isSubset(of other: Self) -> Bool { intersection(other) == self }
    func isSuperset(of other: Self) -> Bool { other.isSubset(of: self) }
    func isDisjoint(with other: Self) -> Bool { intersection(other).isEmpty }
    func isStrictSubset(of other: Self) -> Bool { isSubset(of: other) && self != other }
    func isStrictSuperset(of other: Self) -> Bool { other.isStrictSubset(of: self) }
}

extension SetAlgebra where ArrayLiteralElement == Element {
    init(arrayLiteral elements: Element...) { self.init(elements) }
}

protocol OptionSet: SetAlgebra, RawRepresentable {
    associatedtype Element = Self
    init(rawValue: RawValue)
}

extension OptionSet {
    func union(_ other: Self) -> Self {
        var result: Self = self
        result.formUnion(other)
        return result
    }

    func intersection(_ other: Self) -> Self {
        var result: Self = self
        result.formIntersection(other)
        return result
    }

    func symmetricDifference(_ other: Self) -> Self {
        var result: Self = self
        result.formSymmetricDifference(other)
        return result
    }
}

extension OptionSet where Element == Self {
    func contains(_ member: Self) -> Bool { isSuperset(of: member) }

    @discardableResult mutating func insert(_ newMember: Self) -> (inserted: Bool, memberAfterInsert: Self) {
        let isNew: Bool = !contains(newMember)
        formUnion(newMember)
        return (inserted: isNew, memberAfterInsert: newMember)
    }

    @discardableResult mutating func remove(_ member: Self) -> Self? {
        let shared: Self = intersection(member)
        subtract(member)
        return shared.isEmpty ? nil : shared
    }

    @discardableResult mutating func update(with newMember: Self) -> Self? {
        let shared: Self = intersection(newMember)
        formUnion(newMember)
        return shared.isEmpty ? nil : shared
    }
}

extension OptionSet where RawValue: FixedWidthInteger {
    init() { self.init(rawValue: 0) }
    mutating func formUnion(_ other: Self) { self = Self(rawValue: rawValue | other.rawValue) }
    mutating func formIntersection(_ other: Self) { self = Self(rawValue: rawValue & other.rawValue) }
    mutating func formSymmetricDifference(_ other: Self) { self = Self(rawValue: rawValue ^ other.rawValue) }
}
