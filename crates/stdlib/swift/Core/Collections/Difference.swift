// The fewest removals and insertions that turn one collection into another.

/// Its elements are the removals from last to first, and then the insertions from first to last.
struct CollectionDifference<ChangeElement>: RandomAccessCollection {
    typealias Element = Change
    typealias Index = Int
    typealias Indices = Range<Int>

    enum Change {
        case insert(offset: Int, element: ChangeElement, associatedWith: Int?)
        case remove(offset: Int, element: ChangeElement, associatedWith: Int?)

        var _parts: (offset: Int, element: ChangeElement, partner: Int?) {
            switch self {
            case .insert(let offset, let element, let partner), .remove(let offset, let element, let partner):
                return (offset: offset, element: element, partner: partner)
            }
        }

        static func _make(isInsertion: Bool, _ offset: Int, _ element: ChangeElement, _ partner: Int?) -> Change {
            isInsertion
                ? .insert(offset: offset, element: element, associatedWith: partner)
                : .remove(offset: offset, element: element, associatedWith: partner)
        }

        var _isInsertion: Bool { _caseIndex(self) == 0 }

        var _inverse: Change { Change._make(isInsertion: !_isInsertion, _parts.offset, _parts.element, _parts.partner) }
    }

    let insertions: [Change]
    let removals: [Change]

    init(_changes changes: [Change]) {
        let ordered: [Change] = changes.sorted { (a: Change, b: Change) -> Bool in a._parts.offset < b._parts.offset }
        insertions = ordered.filter { (change: Change) -> Bool in change._isInsertion }
        removals = ordered.filter { (change: Change) -> Bool in !change._isInsertion }
    }

    /// Nil unless the offsets of each kind are distinct and not negative, and each association is mutual.
    init?<Changes: Collection>(_ changes: Changes) where Changes.Element == Change {
        self.init(_changes: changes._makeArray())
        var partners: [[Int: Int?]] = [[:], [:]]
        for change in changes {
            let (offset, _, partner) = change._parts
            if offset < 0 || partners[_caseIndex(change)].updateValue(partner, forKey: offset) != nil { return nil }
        }
        for change in changes {
            let (offset, _, partner) = change._parts
            if let other = partner, partners[1 - _caseIndex(change)][other] != .some(offset) { return nil }
        }
    }

    var startIndex: Int { 0 }
    var endIndex: Int { removals.count + insertions.count }

    subscript(position: Int) -> Change {
        position < removals.count ? removals[removals.count - 1 - position] : insertions[position - removals.count]
    }

    func inverse() -> CollectionDifference<ChangeElement> {
        CollectionDifference<ChangeElement>(_changes: map { (change: Change) -> Change in change._inverse })
    }
}

extension CollectionDifference.Change: Equatable where ChangeElement: Equatable {
    static func == (lhs: Self, rhs: Self) -> Bool { lhs._isInsertion == rhs._isInsertion && lhs._parts == rhs._parts }
}

extension CollectionDifference: Equatable where ChangeElement: Equatable {
    static func == (lhs: Self, rhs: Self) -> Bool { lhs.insertions == rhs.insertions && lhs.removals == rhs.removals }
}

extension CollectionDifference.Change: Hashable where ChangeElement: Hashable {
    func hash(into hasher: inout Hasher) {
        hasher.combine(_parts.offset)
        hasher.combine(_parts.element)
    }
}

extension CollectionDifference: Hashable where ChangeElement: Hashable {
    func hash(into hasher: inout Hasher) { hasher._combine(elementsOf: self) }

    /// Pairs the changes of each element that is removed just once and inserted just once.
    func inferringMoves() -> CollectionDifference<ChangeElement> {
        var removed: [ChangeElement: [Int]] = [:]
        var inserted: [ChangeElement: [Int]] = [:]
        for change in removals { removed[change._parts.element, default: []].append(change._parts.offset) }
        for change in insertions { inserted[change._parts.element, default: []].append(change._parts.offset) }
        var changes: [Change] = []
        for change in self {
            let (offset, element, _) = change._parts
            guard let from = removed[element], let to = inserted[element], from.count == 1 && to.count == 1 else {
                changes.append(change)
                continue
            }
            let partner: Int = change._isInsertion ? from[0] : to[0]
            changes.append(Change._make(isInsertion: change._isInsertion, offset, element, partner))
        }
        return CollectionDifference<ChangeElement>(_changes: changes)
    }
}

extension BidirectionalCollection {
    /// Myers' greedy search ("An O(ND) Difference Algorithm and Its Variations").
    func difference<C: BidirectionalCollection>(
        from other: C, by areEquivalent: (C.Element, Element) -> Bool
    ) -> CollectionDifference<Element> where C.Element == Element {
        let old: [Element] = other._makeArray()
        let new: [Element] = _makeArray()
        // `reach[d][i]` is how far into `old` a path gets with `d` changes, of which `i` are removals.
        var reach: [[Int]] = []
        var removals: Int = -1
        while removals < 0 {
            let changes: Int = reach.count
            var row: [Int] = []
            for i in 0...changes {
                var x: Int = changes == 0 ? 0 : _lastStep(reach[changes - 1], removals: i).end
                let lag: Int = 2 * i - changes
                while x < old.count && x - lag < new.count && areEquivalent(old[x], new[x - lag]) { x += 1 }
                row.append(x)
                if x >= old.count && x - lag >= new.count {
                    removals = i
                    break
                }
            }
            reach.append(row)
        }
        var found: [CollectionDifference<Element>.Change] = []
        for changes in (1..<reach.count).reversed() {
            let (isInsertion, end) = _lastStep(reach[changes - 1], removals: removals)
            if isInsertion {
                let offset: Int = end - (2 * removals - changes) - 1
                found.append(.insert(offset: offset, element: new[offset], associatedWith: nil))
            } else {
                found.append(.remove(offset: end - 1, element: old[end - 1], associatedWith: nil))
                removals -= 1
            }
        }
        return CollectionDifference<Element>(_changes: found)
    }
}

/// The better of the two changes that extend the paths of a row to one with so many removals.
func _lastStep(_ row: [Int], removals: Int) -> (isInsertion: Bool, end: Int) {
    let isInsertion: Bool = removals == 0 || removals < row.count && row[removals - 1] < row[removals]
    return (isInsertion: isInsertion, end: isInsertion ? row[removals] : row[removals - 1] + 1)
}

extension BidirectionalCollection where Element: Equatable {
    func difference<C: BidirectionalCollection>(from other: C) -> CollectionDifference<Element>
    where C.Element == Element {
        difference(from: other, by: { (a: Element, b: Element) -> Bool in a == b })
    }
}

extension RangeReplaceableCollection {
    func applying(_ difference: CollectionDifference<Element>) -> Self? {
        var kept: [Element] = []
        var removed: Int = 0
        for (offset, element) in enumerated() {
            let isRemoved: Bool =
                removed < difference.removals.count && difference.removals[removed]._parts.offset == offset
            if isRemoved { removed += 1 } else { kept.append(element) }
        }
        if removed < difference.removals.count { return nil }
        var result: Self = Self()
        var used: Int = 0
        for (inserted, change) in difference.insertions.enumerated() {
            let end: Int = change._parts.offset - inserted
            if end > kept.count { return nil }
            result.append(contentsOf: kept[used..<end])
            result.append(change._parts.element)
            used = end
        }
        result.append(contentsOf: kept[used..<kept.count])
        return result
    }
}
