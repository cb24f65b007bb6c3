// What `String` and `Substring` share, written over a string and a span of its bytes.

protocol StringProtocol: _TextView, Comparable, Hashable, ExpressibleByStringInterpolation,
    LosslessStringConvertible, CustomDebugStringConvertible, TextOutputStream, TextOutputStreamable
where
    Element == Character, SubSequence == Substring, Iterator == String.Iterator, StringLiteralType == String,
    StringInterpolation == DefaultStringInterpolation
{
    associatedtype UTF8View: _UTF8View
    associatedtype UTF16View: _UTF16View
    associatedtype UnicodeScalarView: _ScalarView

    var utf8: UTF8View { get }
    var utf16: UTF16View { get }
    var unicodeScalars: UnicodeScalarView { get }
    /// The same characters as a string of their own.
    var _text: String { get }
}

// MARK: As a collection

extension StringProtocol {
    @_transparent func makeIterator() -> String.Iterator { String.Iterator(_base: _base, _rest: _span) }
    func _makeArray() -> [Character] { _characters(_base, _span, _emptyBuffer()) }

    subscript(position: String.Index) -> Character {
        _span.checkElement(position._offset)
        return _base._character(at: position, end: _span.end)
    }

    subscript(bounds: Range<String.Index>) -> Substring {
        _span.part(bounds)
        var start: String.Index = _scalarAligned(bounds.lowerBound)
        start._rawBits |= _select(start._offset == 0, _IndexDetails.character, 0)
        return Substring(_base: _base, startIndex: start, endIndex: _scalarAligned(bounds.upperBound))
    }

    @inline(__always) func _step(from i: String.Index, by distance: Int) -> String.Index? {
        if !_base._isPlain { return _characterStep(_base, startIndex, endIndex, i, distance)._ifValid }
        // A substring's characters are known to be those of its base only if it starts at one.
        let alignment: Int = startIndex._rawBits & _IndexDetails.character | _IndexDetails.scalar
        if distance == 0 { return String.Index(_rawBits: i._rawBits | alignment) }
        let size: Int = _select(i._offset &+ distance < _span.end, _IndexDetails.sizeOfOne, 0)
        return _stepBytes(from: i, by: distance, alignment | size)
    }

    func _elementCount(from start: String.Index, to end: String.Index) -> Int {
        _characterCount(_base, startIndex, endIndex, start, end)
    }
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
