// Sorting by key paths.

enum SortOrder {
    case forward, reverse
}

struct KeyPathComparator<Compared> {
    var order: SortOrder
    let _isLess: (Compared, Compared) -> Bool

    init<Value: Comparable>(_ keyPath: KeyPath<Compared, Value>, order: SortOrder = .forward) {
        self.order = order
        _isLess = { $0[keyPath: keyPath] < $1[keyPath: keyPath] }
    }

    func compare(_ lhs: Compared, _ rhs: Compared) -> ComparisonResult {
        let (first, second): (Compared, Compared) = order == .forward ? (lhs, rhs) : (rhs, lhs)
        return _isLess(first, second) ? .orderedAscending : _isLess(second, first) ? .orderedDescending : .orderedSame
    }
}

extension Sequence {
    func sorted(using comparator: KeyPathComparator<Element>) -> [Element] { sorted(using: [comparator]) }

    /// Each comparator breaks the ties of those before it.
    func sorted(using comparators: [KeyPathComparator<Element>]) -> [Element] {
        sorted { (lhs: Element, rhs: Element) -> Bool in
            comparators.lazy.map { $0.compare(lhs, rhs) }.first(where: { $0 != .orderedSame }) == .orderedAscending
        }
    }
}

extension Array {
    mutating func sort(using comparator: KeyPathComparator<Element>) { self = sorted(using: comparator) }
    mutating func sort(using comparators: [KeyPathComparator<Element>]) { self = sorted(using: comparators) }
}
