// Finding one string in another. Matches are of whole characters, by canonical equivalence.

extension StringProtocol {
    func hasPrefix<Prefix: StringProtocol>(_ prefix: Prefix) -> Bool {
        _stringHasAffix(_base, _span, prefix._text, false)
    }
    func hasSuffix<Suffix: StringProtocol>(_ suffix: Suffix) -> Bool {
        _stringHasAffix(_base, _span, suffix._text, true)
    }

    @_disfavoredOverload func contains<Other: StringProtocol>(_ other: Other) -> Bool {
        _stringFind(_base, _span, other._text, 0).count >= 0
    }

    func firstRange<C: Collection>(of other: C) -> Range<String.Index>? where C.Element == Character {
        let found: _Span = _stringFind(_base, _span, String(other), 0)
        if found.count < 0 { return nil }
        let start: String.Index = _characterIndex(_base, startIndex, endIndex, found.start)
        return start..<_characterIndex(_base, startIndex, endIndex, found.end)
    }

    func ranges<C: Collection>(of other: C) -> [Range<String.Index>] where C.Element == Character {
        let needle = String(other)
        var ranges: [Range<String.Index>] = []
        var rest: Substring = self[startIndex..<endIndex]
        while let found = rest.firstRange(of: needle) {
            ranges.append(found)
            if found.lowerBound == endIndex { break }
            rest.startIndex = found.isEmpty ? index(after: found.upperBound) : found.upperBound
        }
        return ranges
    }

    func split(separator: Character, maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true) -> [Substring] {
        _split(at: separator._text, maxSplits, omittingEmptySubsequences)
    }

    @_disfavoredOverload func split<Separator: StringProtocol>(
        separator: Separator, maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true
    ) -> [Substring] {
        _split(at: separator._text, maxSplits, omittingEmptySubsequences)
    }

    @_transparent func _split(at separator: String, _ maxSplits: Int, _ omitsEmpty: Bool) -> [Substring] {
        _check(maxSplits >= 0, "Must take zero or more splits")
        return _stringSplit(_base, startIndex, endIndex, separator, maxSplits, omitsEmpty, _emptyBuffer())
    }

    func trimmingPrefix<Prefix: Sequence>(_ prefix: Prefix) -> Substring where Prefix.Element == Character {
        let text = String(prefix)
        return dropFirst(hasPrefix(text) ? text.count : 0)
    }

    func replacing<C: Collection, Replacement: Collection>(
        _ other: C, with replacement: Replacement, maxReplacements: Int = Int.max
    ) -> Self where C.Element == Character, Replacement.Element == Character {
        _check(maxReplacements >= 0, "Must take zero or more replacements")
        return Self(stringLiteral: _stringReplacing(_text, String(other), String(replacement), 0, maxReplacements))
    }

    mutating func replace<C: Collection, Replacement: Collection>(
        _ other: C, with replacement: Replacement, maxReplacements: Int = Int.max
    ) where C.Element == Character, Replacement.Element == Character {
        self = replacing(other, with: replacement, maxReplacements: maxReplacements)
    }

    mutating func trimPrefix<Prefix: Sequence>(_ prefix: Prefix) where Prefix.Element == Character {
        self = Self(stringLiteral: trimmingPrefix(prefix)._text)
    }
}
