// Sets of Unicode scalars, and the uses of them on strings.

@_extern("tcc_set_contains") @_pure func _setContains(_ set: CharacterSet, _ scalar: Unicode.Scalar) -> Bool
@_extern("tcc_set_of") @_pure func _setOf(_ text: String) -> CharacterSet
/// Bit `2 * a + b` of the table says whether the result has a scalar, given whether the operands do.
@_extern("tcc_set_combine") @_pure func _setCombine(_ left: CharacterSet, _ right: CharacterSet, _ table: Int)
    -> CharacterSet
@_extern("tcc_string_trimmed") @_pure func _stringTrimmed(_ text: String, _ span: _Span, _ set: CharacterSet) -> String
@_extern("tcc_string_components_by_set") @_pure
func _stringComponentsBySet(_ text: String, _ set: CharacterSet, _ empty: _Buffer<String>) -> [String]

struct CharacterSet: SetAlgebra, Hashable {
    typealias Element = Unicode.Scalar
    typealias ArrayLiteralElement = Unicode.Scalar

    /// A bit for each case of `Unicode.GeneralCategory`.
    var _categories: UInt
    /// In order, the scalars for which `_categories` gives the wrong answer.
    var _exceptions: [UInt32]

    init(_categories: UInt, _ exceptions: [UInt32]) {
        self._categories = _categories
        _exceptions = exceptions
    }

    init() { self.init(_categories: 0, []) }
    init(charactersIn string: String) { self = _setOf(string) }
    init(charactersIn range: Range<Unicode.Scalar>) {
        self.init(_categories: 0, Array(range.lowerBound.value..<range.upperBound.value))
    }
    init(charactersIn range: ClosedRange<Unicode.Scalar>) {
        self.init(_categories: 0, Array(range.lowerBound.value...range.upperBound.value))
    }
    init(arrayLiteral elements: Unicode.Scalar...) { self.init(elements) }
    init<S: Sequence>(_ scalars: S) where S.Element == Unicode.Scalar {
        self = _setOf(String.UnicodeScalarView(scalars).description)
    }

    static func _of(_ first: Unicode.GeneralCategory, _ last: Unicode.GeneralCategory, and others: [UInt32] = [])
        -> CharacterSet
    {
        CharacterSet(_categories: (2 &<< UInt(_caseIndex(last))) - (1 &<< UInt(_caseIndex(first))), others)
    }

    static var letters: CharacterSet { _of(.uppercaseLetter, .enclosingMark) }
    static var alphanumerics: CharacterSet { _of(.uppercaseLetter, .otherNumber) }
    static var lowercaseLetters: CharacterSet { _of(.lowercaseLetter, .lowercaseLetter) }
    static var capitalizedLetters: CharacterSet { _of(.titlecaseLetter, .titlecaseLetter) }
    static var uppercaseLetters: CharacterSet { _of(.uppercaseLetter, .uppercaseLetter).union(capitalizedLetters) }
    static var decimalDigits: CharacterSet { _of(.decimalNumber, .decimalNumber) }
    static var nonBaseCharacters: CharacterSet { _of(.nonspacingMark, .enclosingMark) }
    static var punctuationCharacters: CharacterSet { _of(.connectorPunctuation, .otherPunctuation) }
    static var symbols: CharacterSet { _of(.mathSymbol, .otherSymbol) }
    static var controlCharacters: CharacterSet { _of(.control, .format) }
    static var whitespaces: CharacterSet { _of(.spaceSeparator, .spaceSeparator, and: [9, 0x200B]) }
    static var newlines: CharacterSet { _of(.lineSeparator, .paragraphSeparator, and: [10, 11, 12, 13, 0x85]) }

    static var whitespacesAndNewlines: CharacterSet {
        _of(.spaceSeparator, .paragraphSeparator, and: [9, 10, 11, 12, 13, 0x85, 0x200B])
    }

    static func _urlCharacters(and others: String) -> CharacterSet {
        _setOf("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!$&'()*+,-.=_~" + others)
    }

    static var urlFragmentAllowed: CharacterSet { urlQueryAllowed }
    static var urlHostAllowed: CharacterSet { _urlCharacters(and: ":;[]") }
    static var urlPathAllowed: CharacterSet { _urlCharacters(and: "/:;@") }
    static var urlQueryAllowed: CharacterSet { _urlCharacters(and: "/:;?@") }

    var inverted: CharacterSet { CharacterSet(_categories: _categories ^ 0x3FFF_FFFF, _exceptions) }
    mutating func invert() { self = inverted }

    func contains(_ member: Unicode.Scalar) -> Bool { _setContains(self, member) }
    func union(_ other: CharacterSet) -> CharacterSet { _setCombine(self, other, 0b1110) }
    func intersection(_ other: CharacterSet) -> CharacterSet { _setCombine(self, other, 0b1000) }
    func symmetricDifference(_ other: CharacterSet) -> CharacterSet { _setCombine(self, other, 0b0110) }
    func subtracting(_ other: CharacterSet) -> CharacterSet { _setCombine(self, other, 0b0100) }
    mutating func formUnion(_ other: CharacterSet) { self = union(other) }
    mutating func formIntersection(_ other: CharacterSet) { self = intersection(other) }
    mutating func formSymmetricDifference(_ other: CharacterSet) { self = symmetricDifference(other) }

    mutating func insert(charactersIn string: String) { formUnion(CharacterSet(charactersIn: string)) }
    mutating func insert(charactersIn range: ClosedRange<Unicode.Scalar>) {
        formUnion(CharacterSet(charactersIn: range))
    }
    mutating func insert(charactersIn range: Range<Unicode.Scalar>) { formUnion(CharacterSet(charactersIn: range)) }
    mutating func remove(charactersIn range: ClosedRange<Unicode.Scalar>) {
        subtract(CharacterSet(charactersIn: range))
    }
    mutating func remove(charactersIn string: String) { self = subtracting(CharacterSet(charactersIn: string)) }

    @discardableResult mutating func insert(_ member: Unicode.Scalar) -> (
        inserted: Bool, memberAfterInsert: Unicode.Scalar
    ) {
        (inserted: update(with: member) == nil, memberAfterInsert: member)
    }

    @discardableResult mutating func update(with member: Unicode.Scalar) -> Unicode.Scalar? {
        if contains(member) { return member }
        insert(charactersIn: member._text)
        return nil
    }

    @discardableResult mutating func remove(_ member: Unicode.Scalar) -> Unicode.Scalar? {
        if !contains(member) { return nil }
        remove(charactersIn: member._text)
        return member
    }
}

typealias NSCharacterSet = CharacterSet

extension StringProtocol {
    func trimmingCharacters(in set: CharacterSet) -> String { _stringTrimmed(_base, _span, set) }
    func components(separatedBy separator: CharacterSet) -> [String] {
        _stringComponentsBySet(_text, separator, _emptyBuffer())
    }

    func rangeOfCharacter(
        from set: CharacterSet, options: String.CompareOptions = String.CompareOptions(rawValue: 0),
        range searchRange: Range<String.Index>? = nil
    ) -> Range<String.Index>? {
        let isBackwards: Bool = options.contains(.backwards)
        var scalars: Substring.UnicodeScalarView = _part(searchRange).unicodeScalars
        if options.contains(.anchored) { scalars = isBackwards ? scalars.suffix(1) : scalars.prefix(1) }
        let found: String.Index? =
            isBackwards ? scalars.lastIndex(where: set.contains) : scalars.firstIndex(where: set.contains)
        guard let start = found else { return nil }
        return _utf16Range(_Span(start._offset, scalars.index(after: start)._offset))
    }
}
