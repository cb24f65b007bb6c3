// What `String` and `Substring` share, written over a string and a span of its bytes.

protocol StringProtocol: BidirectionalCollection, Comparable, Hashable, ExpressibleByStringInterpolation,
    LosslessStringConvertible, CustomDebugStringConvertible, TextOutputStream, TextOutputStreamable
where
    Element == Character, Index == String.Index, SubSequence == Substring, Iterator == String.Iterator,
    StringLiteralType == String, StringInterpolation == DefaultStringInterpolation
{
    var _base: String { get }
    var _span: _Span { get }
    /// The same characters as a string of their own.
    var _text: String { get }
}

// MARK: As a collection

extension StringProtocol {
    @_transparent var startIndex: String.Index { String.Index(_offset: _span.start) }
    @_transparent var endIndex: String.Index { String.Index(_offset: _span.end) }
    @_transparent var isEmpty: Bool { _span.count == 0 }
    var count: Int { _base._isPlain ? _span.count : _characterCount(_base, _span) }
    var underestimatedCount: Int { _base._isPlain ? _span.count : 0 }

    @_transparent func makeIterator() -> String.Iterator { String.Iterator(_base: _base, _rest: _span) }
    func _makeArray() -> [Character] { _characters(_base, _span, _emptyBuffer()) }

    subscript(position: String.Index) -> Character {
        _span.checkElement(position._offset)
        return _base._character(in: _Span(position._offset, _span.end))
    }

    subscript(bounds: Range<String.Index>) -> Substring { Substring(_base: _base, _span: _span.part(bounds)) }

    func index(after i: String.Index) -> String.Index { index(i, offsetBy: 1) }
    func index(before i: String.Index) -> String.Index { index(i, offsetBy: -1) }

    func index(_ i: String.Index, offsetBy distance: Int) -> String.Index {
        let offset: Int = _offset(from: i, by: distance)
        _span.checkPosition(offset)
        return String.Index(_offset: offset)
    }

    func index(_ i: String.Index, offsetBy distance: Int, limitedBy limit: String.Index) -> String.Index? {
        let offset: Int = _offset(from: i, by: distance)
        let isOutside: Bool = offset < _span.start || offset > _span.end
        if distance > 0 && limit >= i && (isOutside || offset > limit._offset) { return nil }
        if distance < 0 && limit <= i && (isOutside || offset < limit._offset) { return nil }
        _span.checkPosition(offset)
        return String.Index(_offset: offset)
    }

    /// Outside the span if there are too few characters.
    func _offset(from i: String.Index, by distance: Int) -> Int {
        _span.checkPosition(i._offset)
        return _base._isPlain ? i._offset &+ distance : _characterOffset(_base, _span, i._offset, distance)
    }

    func distance(from start: String.Index, to end: String.Index) -> Int {
        _span.checkPosition(start._offset)
        _span.checkPosition(end._offset)
        if _base._isPlain { return end._offset &- start._offset }
        if start <= end { return _characterCount(_base, _Span(start._offset, end._offset)) }
        return 0 &- _characterCount(_base, _Span(end._offset, start._offset))
    }

    var utf8: String.UTF8View { String.UTF8View(_base: _base, _span: _span) }
    var utf16: String.UTF16View { String.UTF16View(_base: _base, _span: _span) }
}

// MARK: Comparing

extension StringProtocol {
    func _compare<Other: StringProtocol>(_ other: Other) -> Int {
        _stringCompare(_base, _span, other._base, other._span)
    }

    @_disfavoredOverload static func == <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool {
        lhs._compare(rhs) == 0
    }
    @_disfavoredOverload static func != <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool {
        lhs._compare(rhs) != 0
    }
    @_disfavoredOverload static func < <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool { lhs._compare(rhs) < 0 }
    @_disfavoredOverload static func <= <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool {
        lhs._compare(rhs) <= 0
    }
    @_disfavoredOverload static func > <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool { lhs._compare(rhs) > 0 }
    @_disfavoredOverload static func >= <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool {
        lhs._compare(rhs) >= 0
    }

    /// Lets a string be a pattern for a substring, and the reverse.
    @_disfavoredOverload static func ~= <Other: StringProtocol>(lhs: Self, rhs: Other) -> Bool {
        lhs._compare(rhs) == 0
    }
}

// MARK: As text

extension StringProtocol {
    @_transparent var description: String { _text }
    var debugDescription: String { _stringQuoted(_text) }
    func write<Target: TextOutputStream>(to target: inout Target) { target.write(_text) }

    func lowercased() -> String { _stringLowercased(_base, _span) }
    func uppercased() -> String { _stringUppercased(_base, _span) }
}

extension Sequence where Element: StringProtocol {
    func joined(separator: String = "") -> String {
        if _isSameType(Self.self, [String].self) { return _stringJoin(_same(self), separator) }
        var result: String = ""
        var isFirst: Bool = true
        for part in self {
            if !isFirst { _stringAppend(&result, separator) }
            _stringAppendSlice(&result, part._base, part._span)
            isFirst = false
        }
        return result
    }
}
