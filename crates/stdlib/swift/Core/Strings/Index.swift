// Positions in a string, which all of its views and substrings share.

extension String {
    /// The layout is Swift's, because printing an index shows it. From the top: the offset of a byte in 48 bits, a one
    /// for the second half of a surrogate pair in two, the size of the character there (if known) in six, and flags.
    struct Index: Comparable, Hashable {
        var _rawBits: Int

        @_transparent init(_rawBits: Int) { self._rawBits = _rawBits }
        @_transparent init(_offset: Int, _ details: Int) { _rawBits = _offset &<< 16 | details }

        /// The runtime gives a negative number for no index.
        @_transparent var _ifValid: String.Index? { _rawBits < 0 ? nil : self }
        @_transparent var _offset: Int { _rawBits &>> 16 }
        @_transparent var _order: Int { _rawBits &>> 14 }

        @_transparent static func == (lhs: String.Index, rhs: String.Index) -> Bool { lhs._order == rhs._order }
        @_transparent static func < (lhs: String.Index, rhs: String.Index) -> Bool { lhs._order < rhs._order }
        func hash(into hasher: inout Hasher) { hasher.combine(_order) }
    }
}

/// What an index knows of its place, in its low bits. Each of the first four adds one flag to the one before it.
enum _IndexDetails {
    @_transparent static var byte: Int { 4 }
    @_transparent static var scalar: Int { 5 }
    @_transparent static var character: Int { 7 }
    @_transparent static var start: Int { 15 }
    /// A scalar whose offset is the same in UTF-8 and UTF-16.
    @_transparent static var asciiUnit: Int { 13 }
    @_transparent static var sizeOfOne: Int { 0x100 }
    @_transparent static var trailingSurrogate: Int { 0x4000 }
}

/// Offsets of bytes in a string.
struct _Span {
    var start: Int
    var end: Int

    @_transparent init(_ start: Int, _ end: Int) {
        self.start = start
        self.end = end
    }

    @_transparent var count: Int { end &- start }

    /// Whether the offset is inside or at the end.
    @_transparent func hasPosition(_ offset: Int) -> Bool { start <= offset && offset <= end }

    /// Traps unless a part can start at the offset.
    @_transparent func checkElement(_ offset: Int) {
        _check(start <= offset && offset < end, "String index is out of bounds")
    }

    @_transparent func checkPosition(_ offset: Int) { _check(hasPosition(offset), "String index is out of bounds") }

    /// Traps unless the range is inside.
    @discardableResult func part(_ range: Range<String.Index>) -> _Span {
        _check(
            start <= range.lowerBound._offset && range.upperBound._offset <= end, "String index range is out of bounds")
        return _Span(range.lowerBound._offset, range.upperBound._offset)
    }
}

/// Some of a string's bytes, taken as characters, scalars or code units.
protocol _TextView: BidirectionalCollection where Index == String.Index {
    var _base: String { get }
    var _span: _Span { get }
    /// Nil if there are too few elements. The index is within the span.
    func _step(from i: String.Index, by distance: Int) -> String.Index?
    /// For indices that are in order, in a string that is not plain.
    func _elementCount(from start: String.Index, to end: String.Index) -> Int
}

extension _TextView {
    @_transparent var _span: _Span { _Span(startIndex._offset, endIndex._offset) }
    @_transparent var isEmpty: Bool { startIndex == endIndex }
    var count: Int { _base._isPlain ? _span.count : _elementCount(from: startIndex, to: endIndex) }
    var underestimatedCount: Int { _base._isPlain ? _span.count : 0 }

    func index(after i: String.Index) -> String.Index { index(i, offsetBy: 1) }
    func index(before i: String.Index) -> String.Index { index(i, offsetBy: -1) }

    @inline(__always) func index(_ i: String.Index, offsetBy distance: Int) -> String.Index {
        _span.checkPosition(i._offset)
        guard let moved = _step(from: i, by: distance) else { _trap("String index is out of bounds") }
        return moved
    }

    func index(_ i: String.Index, offsetBy distance: Int, limitedBy limit: String.Index) -> String.Index? {
        _index(i, offsetBy: distance, stoppingAt: limit)
    }

    @inline(__always)
    func _index(_ i: String.Index, offsetBy distance: Int, stoppingAt limit: String.Index) -> String.Index? {
        _span.checkPosition(i._offset)
        let isLimited: Bool = distance > 0 ? limit._order >= i._order : limit._order <= i._order
        guard let moved = _step(from: i, by: distance) else {
            _check(isLimited, "String index is out of bounds")
            return nil
        }
        return isLimited && (distance > 0 ? limit < moved : distance < 0 && moved < limit) ? nil : moved
    }

    func distance(from start: String.Index, to end: String.Index) -> Int {
        _span.checkPosition(start._offset)
        _span.checkPosition(end._offset)
        if _base._isPlain { return end._offset &- start._offset }
        return end < start ? 0 &- _elementCount(from: end, to: start) : _elementCount(from: start, to: end)
    }

    /// A step in which each element is one byte.
    @inline(__always) func _stepBytes(from i: String.Index, by distance: Int, _ details: Int) -> String.Index? {
        let offset: Int = i._offset &+ distance
        return _span.hasPosition(offset) ? String.Index(_offset: offset, details) : nil
    }

    /// The start of the scalar that the index is in.
    @inline(__always) func _scalarAligned(_ i: String.Index) -> String.Index {
        i._rawBits & 1 != 0 ? i : _scalarIndex(_base, i)
    }
}

// MARK: Between views

extension String.Index {
    init(encodedOffset offset: Int) { self.init(_offset: offset, 0) }

    init<S: StringProtocol>(utf16Offset offset: Int, in text: S) {
        let found: String.Index? =
            offset < 0 ? nil : text.utf16.index(text.startIndex, offsetBy: offset, limitedBy: text.endIndex)
        self = found ?? String.Index(encodedOffset: text._span.end + 1)
    }

    init?<S: StringProtocol>(_ sourcePosition: String.Index, within target: S) {
        guard target._span.hasPosition(sourcePosition._offset) else { return nil }
        self = target.index(sourcePosition, offsetBy: 0)
        if self != sourcePosition { return nil }
    }

    init?(_ index: String.Index, within utf8: String.UTF8View) {
        if index._rawBits & _IndexDetails.trailingSurrogate != 0 { return nil }
        self = index
    }

    init?(_ index: String.Index, within utf16: String.UTF16View) {
        guard utf16._span.hasPosition(index._offset), utf16.index(index, offsetBy: 0) == index else { return nil }
        self = index
    }

    init?(_ index: String.Index, within scalars: String.UnicodeScalarView) {
        guard scalars._span.hasPosition(index._offset), scalars._scalarAligned(index) == index else { return nil }
        self = index
    }

    var encodedOffset: Int { _offset }

    func utf16Offset<S: StringProtocol>(in text: S) -> Int { text.utf16.distance(from: text.startIndex, to: self) }

    func samePosition(in characters: String) -> String.Index? { String.Index(self, within: characters) }
    func samePosition(in utf8: String.UTF8View) -> String.Index? { String.Index(self, within: utf8) }
    func samePosition(in utf16: String.UTF16View) -> String.Index? { String.Index(self, within: utf16) }
    func samePosition(in scalars: String.UnicodeScalarView) -> String.Index? { String.Index(self, within: scalars) }
}
