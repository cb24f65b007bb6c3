// Ranges of UTF-16 units.

typealias NSRange = _NSRange
typealias unichar = UInt16

struct _NSRange: Hashable, CustomStringConvertible, CustomDebugStringConvertible {
    var location: Int = 0
    var length: Int = 0

    static var _notFound: NSRange { NSRange(location: NSNotFound, length: 0) }

    var lowerBound: Int { location }
    var upperBound: Int { location + length }
    func contains(_ index: Int) -> Bool { location <= index && index < upperBound }

    var description: String { "{\(location), \(length)}" }
    var debugDescription: String { location == NSNotFound ? "{NSNotFound, \(length)}" : description }

    /// Nil if it is not within the string.
    func _indices<S: StringProtocol>(in text: S) -> Range<String.Index>? {
        guard location >= 0, length >= 0,
            let start = text.utf16.index(text.startIndex, offsetBy: location, limitedBy: text.endIndex),
            let end = text.utf16.index(start, offsetBy: length, limitedBy: text.endIndex)
        else { return nil }
        return start..<end
    }

    func _checkedIndices(in text: String) -> Range<String.Index> {
        guard let indices = _indices(in: text) else { _trap("NSRange is out of bounds") }
        return indices
    }

    func _span(in text: String) -> _Span { text._span.part(_checkedIndices(in: text)) }
}

extension _NSRange {
    init(_ range: Range<Int>) { self.init(location: range.lowerBound, length: range.count) }
    init(_ range: ClosedRange<Int>) { self.init(location: range.lowerBound, length: range.count) }

    init<R: RangeExpression, S: StringProtocol>(_ region: R, in text: S) where R.Bound == String.Index {
        let range: Range<String.Index> = region.relative(to: text)
        self.init(
            location: range.lowerBound.utf16Offset(in: text),
            length: text.utf16.distance(from: range.lowerBound, to: range.upperBound))
    }
}

extension Range where Bound == Int {
    init?(_ range: NSRange) {
        if range.location == NSNotFound { return nil }
        self = range.lowerBound..<range.upperBound
    }
}

extension Range where Bound == String.Index {
    /// Nil unless both ends are at characters.
    init?<S: StringProtocol>(_ range: NSRange, in text: S) {
        guard let units = range._indices(in: text), let start = String.Index(units.lowerBound, within: text),
            let end = String.Index(units.upperBound, within: text)
        else { return nil }
        self = start..<end
    }
}

func NSMakeRange(_ location: Int, _ length: Int) -> NSRange { NSRange(location: location, length: length) }
func NSMaxRange(_ range: NSRange) -> Int { range.upperBound }
func NSLocationInRange(_ location: Int, _ range: NSRange) -> Bool { range.contains(location) }
func NSStringFromRange(_ range: NSRange) -> String { range.description }
