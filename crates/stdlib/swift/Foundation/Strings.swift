// What Foundation adds to strings.

@_extern("tcc_string_components") @_pure
func _stringComponents(_ text: String, _ separator: String, _ empty: _Buffer<String>) -> [String]
@_extern("tcc_string_folded") @_pure func _stringFolded(_ text: String, _ case: Bool, _ diacritics: Bool) -> String
@_extern("tcc_string_normalized") @_pure func _stringNormalized(_ text: String, _ composed: Bool, _ compatible: Bool)
    -> String

enum ComparisonResult: Int {
    case orderedAscending = -1
    case orderedSame = 0
    case orderedDescending = 1

    init<T: Comparable>(_comparing lhs: T, _ rhs: T) {
        self = lhs < rhs ? .orderedAscending : lhs == rhs ? .orderedSame : .orderedDescending
    }
}

extension String {
    struct CompareOptions: OptionSet {
        typealias RawValue = UInt
        typealias Element = String.CompareOptions

        let rawValue: UInt

        static var caseInsensitive: String.CompareOptions { String.CompareOptions(rawValue: 1) }
        static var literal: String.CompareOptions { String.CompareOptions(rawValue: 2) }
        static var backwards: String.CompareOptions { String.CompareOptions(rawValue: 4) }
        static var anchored: String.CompareOptions { String.CompareOptions(rawValue: 8) }
        static var numeric: String.CompareOptions { String.CompareOptions(rawValue: 64) }
        static var diacriticInsensitive: String.CompareOptions { String.CompareOptions(rawValue: 128) }
        static var regularExpression: String.CompareOptions { String.CompareOptions(rawValue: 1024) }

        /// With the bit that takes apart CR LF, flags and joined emoji.
        var _searchBits: UInt { rawValue | 0x1_0000_0000 }
    }
}

// MARK: Searching and replacing

extension StringProtocol {
    func range<T: StringProtocol>(
        of target: T, options: String.CompareOptions = String.CompareOptions(rawValue: 0),
        range searchRange: Range<String.Index>? = nil, locale: Locale? = nil
    ) -> Range<String.Index>? {
        let part: Substring = _in(locale)._part(searchRange)
        if !options.contains(.regularExpression) { return part._range(of: target._text, options) }
        let found: _Span = options._withRegex(target._text, invalid: _Span(1, 0)) {
            _regexFind(_base, part._span, $0, $1)
        }
        return found.count < 0 ? nil : _utf16Range(found)
    }

    /// Without options, a program links no matcher of regular expressions.
    func range<T: StringProtocol>(of target: T) -> Range<String.Index>? {
        _range(of: target._text, String.CompareOptions(rawValue: 0))
    }

    func _range(of target: String, _ options: String.CompareOptions) -> Range<String.Index>? {
        let found: _Span = _stringFind(_base, _span, target, options._searchBits)
        return found.count <= 0 ? nil : _utf16Range(found)
    }

    func _part(_ range: Range<String.Index>?) -> Substring { self[range ?? startIndex..<endIndex] }

    /// Foundation gives indices of the UTF-16 view.
    func _utf16Index(at offset: Int) -> String.Index {
        if _base._isPlain { return String.Index(_offset: offset, _IndexDetails.asciiUnit) }
        return offset == 0 ? _base.startIndex : String.Index(_offset: offset, _IndexDetails.scalar)
    }

    func _utf16Range(_ span: _Span) -> Range<String.Index> { _utf16Index(at: span.start)..<_utf16Index(at: span.end) }

    /// Unlike the standard library's, this does not find an empty string.
    func contains<T: StringProtocol>(_ other: T) -> Bool {
        _stringFind(_base, _span, other._text, String.CompareOptions(rawValue: 0)._searchBits).count > 0
    }

    func localizedCaseInsensitiveContains<T: StringProtocol>(_ other: T) -> Bool {
        _range(of: other._text, .caseInsensitive) != nil
    }

    func localizedStandardContains<T: StringProtocol>(_ other: T) -> Bool { localizedStandardRange(of: other) != nil }

    func localizedStandardRange<T: StringProtocol>(of other: T) -> Range<String.Index>? {
        _range(of: other._text, [.caseInsensitive, .diacriticInsensitive])
    }

    func components<T: StringProtocol>(separatedBy separator: T) -> [String] {
        _stringComponents(_text, separator._text, _emptyBuffer())
    }

    func replacingOccurrences<Target: StringProtocol, Replacement: StringProtocol>(
        of target: Target, with replacement: Replacement
    ) -> String {
        _replacing(target._text, with: replacement._text, String.CompareOptions(rawValue: 0))
    }

    func replacingOccurrences<Target: StringProtocol, Replacement: StringProtocol>(
        of target: Target, with replacement: Replacement,
        options: String.CompareOptions = String.CompareOptions(rawValue: 0),
        range searchRange: Range<String.Index>? = nil
    ) -> String {
        let part: Substring = _part(searchRange)
        let changed: String? =
            !options.contains(.regularExpression)
            ? part._replacing(target._text, with: replacement._text, options)
            : options._withRegex(target._text, invalid: nil) {
                _regexReplacing(part._text, _Span(0, part._span.count), replacement._text, $0, $1)
            }
        // Foundation gives an empty string for a pattern that is not valid.
        guard let middle = changed else { return "" }
        return self[startIndex..<part.startIndex]._text + middle + self[part.endIndex..<endIndex]._text
    }

    func _replacing(_ target: String, with replacement: String, _ options: String.CompareOptions) -> String {
        target.isEmpty ? _text : _stringReplacing(_text, target, replacement, options._searchBits, Int.max)
    }

    func replacingCharacters<R: RangeExpression, T: StringProtocol>(in range: R, with replacement: T) -> String
    where R.Bound == String.Index {
        var result: Substring = _part(nil)
        result.replaceSubrange(range.relative(to: self), with: replacement)
        return result._text
    }

    func commonPrefix<T: StringProtocol>(
        with other: T, options: String.CompareOptions = String.CompareOptions(rawValue: 0)
    ) -> String {
        var result: String = ""
        for (mine, theirs) in zip(self, other) {
            if mine._text.compare(theirs._text, options: options) != .orderedSame { break }
            result.append(mine)
        }
        return result
    }

    /// The whole lines that the range touches, with their line ends.
    func lineRange<R: RangeExpression>(for range: R) -> Range<String.Index> where R.Bound == String.Index {
        let bounds: Range<String.Index> = range.relative(to: self)
        let last: String.Index = bounds.isEmpty ? bounds.upperBound : index(before: bounds.upperBound)
        let previousEnd: String.Index? = prefix(upTo: bounds.lowerBound).lastIndex(where: { $0.isNewline })
        let ownEnd: String.Index? = suffix(from: last).firstIndex(where: { $0.isNewline })
        let start: String.Index? = previousEnd.map {
            String.Index(_offset: index(after: $0)._offset, _IndexDetails.byte)
        }
        let end: Int = (ownEnd.map { index(after: $0) } ?? endIndex)._offset
        return (start ?? startIndex)..<String.Index(_offset: end, _IndexDetails.byte)
    }

    func enumerateLines(invoking body: @escaping (_ line: String, _ stop: inout Bool) -> Void) {
        var lines: [Substring] = split(omittingEmptySubsequences: false, whereSeparator: { $0.isNewline })
        if lines[lines.count - 1].isEmpty { lines.removeLast() }
        var stops: Bool = false
        for line in lines where !stops { body(line._text, &stops) }
    }
}

// MARK: Comparing

extension StringProtocol {
    func compare<T: StringProtocol>(
        _ other: T, options: String.CompareOptions = String.CompareOptions(rawValue: 0),
        range: Range<String.Index>? = nil, locale: Locale? = nil
    ) -> ComparisonResult {
        if locale != nil && locale!._dialect != .posix { return _part(range)._collate(other._text, options) }
        let left: String = _part(range).folding(options: options, locale: nil)
        let right: String = other.folding(options: options, locale: nil)
        if !options.contains(.numeric) { return ComparisonResult(_comparing: left, right) }
        let width: Int = Swift.max(left._size, right._size)
        return ComparisonResult(_comparing: left._paddingNumbers(to: width), right._paddingNumbers(to: width))
    }

    func caseInsensitiveCompare<T: StringProtocol>(_ other: T) -> ComparisonResult {
        compare(other, options: .caseInsensitive)
    }

    func localizedCompare<T: StringProtocol>(_ other: T) -> ComparisonResult { _collate(other._text, []) }
    func localizedStandardCompare<T: StringProtocol>(_ other: T) -> ComparisonResult { _collate(other._text, .numeric) }

    func localizedCaseInsensitiveCompare<T: StringProtocol>(_ other: T) -> ComparisonResult {
        _collate(other._text, .caseInsensitive)
    }

    /// As in an English dictionary: by letters, then by accents, and last with lower case before upper.
    func _collate(_ other: String, _ options: String.CompareOptions) -> ComparisonResult {
        let width: Int = options.contains(.numeric) ? Swift.max(_span.count, other._size) : 0
        let left: [[UInt32]] = _paddingNumbers(to: width)._collationKeys
        let right: [[UInt32]] = other._paddingNumbers(to: width)._collationKeys
        for level in 0..<(options.contains(.caseInsensitive) ? 2 : 3) where left[level] != right[level] {
            return left[level].lexicographicallyPrecedes(right[level]) ? .orderedAscending : .orderedDescending
        }
        return .orderedSame
    }

    var _collationKeys: [[UInt32]] {
        let signs: [Unicode.Scalar] = Array("\t\n _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$".unicodeScalars)
        let letters: [UInt32] = _stringFolded(_text, true, true).unicodeScalars.map {
            (scalar: Unicode.Scalar) -> UInt32 in
            // Ideographs and Hangul syllables are encoded in their order.
            _check(
                scalar.isASCII || scalar.value &- 0x4E00 < 0x5200 || scalar.value &- 0xAC00 < 0x2BA4,
                "not supported: a localized comparison of this script")
            return UInt32(signs.firstIndex(of: scalar) ?? signs.count + Int(scalar.value))
        }
        let accents: [UInt32] = lowercased().decomposedStringWithCanonicalMapping.unicodeScalars.map { $0.value }
        return [letters, accents, map { (character: Character) -> UInt32 in character.isUppercase ? 1 : 0 }]
    }

    /// Numbers of one width sort as their digits do.
    func _paddingNumbers(to width: Int) -> String {
        var result: String = ""
        var rest: Substring = _part(nil)
        while !rest.isEmpty {
            let digits: Substring = rest.prefix(while: { $0.isASCII && $0.isNumber })
            let part: Substring = digits.isEmpty ? rest.prefix(1) : digits
            result += _stringRepeat("0", digits.isEmpty ? 0 : Swift.max(0, width - digits.count)) + part._text
            rest = rest[part.endIndex...]
        }
        return result
    }
}

// MARK: Changing form

extension StringProtocol {
    var capitalized: String { _stringCapitalized(_text) }
    var localizedCapitalized: String { capitalized }
    var localizedLowercase: String { lowercased() }
    var localizedUppercase: String { uppercased() }
    func capitalized(with locale: Locale?) -> String { _in(locale).capitalized }
    func lowercased(with locale: Locale?) -> String { _in(locale).lowercased() }
    func uppercased(with locale: Locale?) -> String { _in(locale).uppercased() }

    /// Traps if the locale's language has rules of its own for case.
    func _in(_ locale: Locale?) -> Self {
        if let other = locale, ["az", "el", "lt", "nl", "tr"].contains(other._language) { other._refuse() }
        return self
    }

    var precomposedStringWithCanonicalMapping: String { _stringNormalized(_text, true, false) }
    var precomposedStringWithCompatibilityMapping: String { _stringNormalized(_text, true, true) }
    var decomposedStringWithCanonicalMapping: String { _stringNormalized(_text, false, false) }
    var decomposedStringWithCompatibilityMapping: String { _stringNormalized(_text, false, true) }

    func folding(options: String.CompareOptions = String.CompareOptions(rawValue: 0), locale: Locale?) -> String {
        _stringFolded(_in(locale)._text, options.contains(.caseInsensitive), options.contains(.diacriticInsensitive))
    }

    /// Lengths are in UTF-16 units.
    func padding<T: StringProtocol>(toLength newLength: Int, withPad padString: T, startingAt padIndex: Int) -> String {
        _check(newLength >= 0, "The length to pad to must not be negative")
        var units: [UInt16] = Array(utf16.prefix(newLength))
        let pad: [UInt16] = Array(padString.utf16)
        var position: Int = padIndex
        while units.count < newLength {
            _check(position >= 0 && position < pad.count, "The index to start padding at is out of range")
            units.append(pad[position])
            position = (position + 1) % pad.count
        }
        return _stringFromUTF16(units)
    }

    func appending<T: StringProtocol>(_ other: T) -> String { _text + other._text }
    func substring(from index: String.Index) -> String { self[index..<endIndex]._text }
    func substring(to index: String.Index) -> String { self[startIndex..<index]._text }
    func substring(with range: Range<String.Index>) -> String { self[range]._text }

    var hash: Int { _text.hashValue }

    func addingPercentEncoding(withAllowedCharacters allowed: CharacterSet) -> String? {
        var result: String = ""
        for byte in utf8 {
            let scalar = Unicode.Scalar(byte)
            result += scalar.isASCII && allowed.contains(scalar) ? scalar._text : String(format: "%%%02X", byte)
        }
        return result
    }

    var removingPercentEncoding: String? {
        let parts: [Substring] = split(separator: "%" as Character, omittingEmptySubsequences: false)
        var bytes: [UInt8] = Array(parts[0].utf8)
        for part in parts.dropFirst() {
            guard let high = part.first?.hexDigitValue, let low = part.dropFirst().first?.hexDigitValue else {
                return nil
            }
            bytes.append(UInt8(high * 16 + low))
            bytes.append(contentsOf: part.dropFirst(2).utf8)
        }
        return String(validating: bytes, as: UTF8.self)
    }
}
