// Finding one string in another. Matches are of whole characters, by canonical equivalence.

extension StringProtocol {
    func hasPrefix<Prefix: StringProtocol>(_ prefix: Prefix) -> Bool {
        _stringHasAffix(_base, _span, prefix._text, false)
    }
    func hasSuffix<Suffix: StringProtocol>(_ suffix: Suffix) -> Bool {
        _stringHasAffix(_base, _span, suffix._text, true)
    }

    func _find(_ needle: String, options: UInt) -> Range<String.Index>? {
        let found: _Span = _stringFind(_base, _span, needle, options)
        return found.count < 0 ? nil : found.range
    }

    @_disfavoredOverload func contains<Other: StringProtocol>(_ other: Other) -> Bool {
        _stringFind(_base, _span, other._text, 0).count >= 0
    }

    func firstRange<C: Collection>(of other: C) -> Range<String.Index>? where C.Element == Character {
        _find(String(other), options: 0)
    }

    func ranges<C: Collection>(of other: C) -> [Range<String.Index>] where C.Element == Character {
        let needle = String(other)
        var ranges: [Range<String.Index>] = []
        var rest = Substring(_base: _base, _span: _span)
        while let found = rest._find(needle, options: 0) {
            ranges.append(found)
            if found.lowerBound == endIndex { break }
            rest._span.start = found.isEmpty ? index(after: found.upperBound)._offset : found.upperBound._offset
        }
        return ranges
    }

    func split(separator: Character, maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true) -> [Substring] {
        _check(maxSplits >= 0, "Must take zero or more splits")
        return _stringSplit(_base, _span, separator._text, maxSplits, omittingEmptySubsequences, _emptyBuffer())
    }

    @_disfavoredOverload func split<Separator: StringProtocol>(
        separator: Separator, maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true
    ) -> [Substring] {
        _check(maxSplits >= 0, "Must take zero or more splits")
        return _stringSplit(_base, _span, separator._text, maxSplits, omittingEmptySubsequences, _emptyBuffer())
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
