// Looking for one collection inside another.

extension Collection where Element: Equatable {
    /// Where the pattern ends, if it is found at `start`.
    func _endOfMatch<S: Sequence>(_ pattern: S, at start: Index) -> Index? where S.Element == Element {
        var position: Index = start
        for element in pattern {
            if position == endIndex || self[position] != element { return nil }
            position = index(after: position)
        }
        return position
    }

    /// The first matches that do not overlap. An empty pattern matches at every position.
    func _matches<C: Collection>(of pattern: C, limit: Int) -> [Range<Index>] where C.Element == Element {
        var found: [Range<Index>] = Array<Range<Index>>()
        var position: Index = startIndex
        while found.count < limit {
            if let end = _endOfMatch(pattern, at: position) {
                found.append(position..<end)
                if end != position {
                    position = end
                    continue
                }
            }
            if position == endIndex { break }
            position = index(after: position)
        }
        return found
    }

    func firstRange<C: Collection>(of other: C) -> Range<Index>? where C.Element == Element {
        _matches(of: other, limit: 1).first
    }

    func ranges<C: Collection>(of other: C) -> [Range<Index>] where C.Element == Element {
        _matches(of: other, limit: Int.max)
    }

    @_disfavoredOverload func contains<C: Collection>(_ other: C) -> Bool where C.Element == Element {
        !_matches(of: other, limit: 1).isEmpty
    }

    @_disfavoredOverload func split<C: Collection>(
        separator: C, maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true
    ) -> [SubSequence] where C.Element == Element {
        var pieces: [SubSequence] = Array<SubSequence>()
        var start: Index = startIndex
        for match in _matches(of: separator, limit: Int.max) where pieces.count < maxSplits {
            if start != match.lowerBound || !omittingEmptySubsequences { pieces.append(self[start..<match.lowerBound]) }
            start = match.upperBound
        }
        if start != endIndex || !omittingEmptySubsequences { pieces.append(self[start..<endIndex]) }
        return pieces
    }

    func trimmingPrefix<Prefix: Sequence>(_ prefix: Prefix) -> SubSequence where Prefix.Element == Element {
        suffix(from: _endOfMatch(prefix, at: startIndex) ?? startIndex)
    }
}

extension Collection {
    func trimmingPrefix(while predicate: (Element) throws -> Bool) rethrows -> SubSequence {
        suffix(from: try _endOfRun(predicate))
    }
}

extension Collection where SubSequence == Self {
    @_disfavoredOverload mutating func trimPrefix(while predicate: (Element) throws -> Bool) throws {
        self = try trimmingPrefix(while: predicate)
    }
}

extension Collection where SubSequence == Self, Element: Equatable {
    @_disfavoredOverload mutating func trimPrefix<Prefix: Sequence>(_ prefix: Prefix) where Prefix.Element == Element {
        self = trimmingPrefix(prefix)
    }
}

extension RangeReplaceableCollection {
    mutating func trimPrefix(while predicate: (Element) throws -> Bool) rethrows {
        let end: Index = try _endOfRun(predicate)
        removeSubrange(startIndex..<end)
    }
}

extension RangeReplaceableCollection where Element: Equatable {
    mutating func trimPrefix<Prefix: Sequence>(_ prefix: Prefix) where Prefix.Element == Element {
        if let end = _endOfMatch(prefix, at: startIndex) { removeSubrange(startIndex..<end) }
    }

    func replacing<C: Collection, Replacement: Collection>(
        _ other: C, with replacement: Replacement, maxReplacements: Int = Int.max
    ) -> Self where C.Element == Element, Replacement.Element == Element {
        replacing(other, with: replacement, subrange: startIndex..<endIndex, maxReplacements: maxReplacements)
    }

    func replacing<C: Collection, Replacement: Collection>(
        _ other: C, with replacement: Replacement, subrange: Range<Index>, maxReplacements: Int = Int.max
    ) -> Self where C.Element == Element, Replacement.Element == Element {
        var result: Self = Self()
        var start: Index = startIndex
        for match in self[subrange]._matches(of: other, limit: maxReplacements) {
            result.append(contentsOf: self[start..<match.lowerBound])
            result.append(contentsOf: replacement)
            start = match.upperBound
        }
        result.append(contentsOf: self[start..<endIndex])
        return result
    }

    mutating func replace<C: Collection, Replacement: Collection>(
        _ other: C, with replacement: Replacement, maxReplacements: Int = Int.max
    ) where C.Element == Element, Replacement.Element == Element {
        self = replacing(other, with: replacement, maxReplacements: maxReplacements)
    }
}
