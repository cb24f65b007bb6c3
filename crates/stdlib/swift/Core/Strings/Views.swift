// A string as bytes, as UTF-16 and as scalars. Each has a protocol, which a string's view and a substring's share.

// MARK: UTF-8

protocol _UTF8View: _TextView
where Element == UInt8, SubSequence == Substring.UTF8View, Iterator == String.UTF8View.Iterator {}

extension _UTF8View {
    @_transparent func makeIterator() -> String.UTF8View.Iterator {
        String.UTF8View.Iterator(_base: _base, _rest: _span)
    }

    func _makeArray() -> [UInt8] { _stringBytes(_base, _span) }
    @_transparent var count: Int { _span.count }
    @_transparent var underestimatedCount: Int { _span.count }

    subscript(position: String.Index) -> UInt8 {
        _span.checkElement(position._offset)
        return _base._byte(at: position._offset)
    }

    subscript(bounds: Range<String.Index>) -> Substring.UTF8View { _slice(bounds) }

    func index(after i: String.Index) -> String.Index { String.Index(_offset: i._offset &+ 1, _IndexDetails.byte) }
    func index(before i: String.Index) -> String.Index { String.Index(_offset: i._offset &- 1, _IndexDetails.byte) }
    func _elementCount(from start: String.Index, to end: String.Index) -> Int { end._offset &- start._offset }

    func _step(from i: String.Index, by distance: Int) -> String.Index? {
        _stepBytes(from: i, by: distance, _IndexDetails.byte)
    }

    func withContiguousStorageIfAvailable<Result>(_ body: (UnsafeBufferPointer<UInt8>) throws -> Result) rethrows
        -> Result?
    {
        try _withBytes(body)
    }

    /// Only a small string, which has no address of its own, is copied.
    func _withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) throws -> Result) rethrows -> Result {
        let text: String = _base
        if text._isSmall { return try _makeArray().withUnsafeBufferPointer(body) }
        defer { _keepAlive(text) }
        let start = UnsafePointer<UInt8>(_address: _address(of: text._storage, at: _span.start))
        return try body(UnsafeBufferPointer<UInt8>(start: start, count: count))
    }
}

// MARK: UTF-16

protocol _UTF16View: _TextView where Element == UInt16, SubSequence == Substring.UTF16View {}

extension _UTF16View {
    @_transparent func makeIterator() -> String.UTF16View.Iterator {
        String.UTF16View.Iterator(_base: _base, _position: startIndex, _end: endIndex)
    }

    subscript(position: String.Index) -> UInt16 {
        _check(startIndex <= position && position < endIndex, "String index is out of bounds")
        var rest = String.UTF16View.Iterator(_base: _base, _position: position, _end: endIndex)
        return rest._nextUnit()
    }

    subscript(bounds: Range<String.Index>) -> Substring.UTF16View { _slice(bounds) }

    func index(_ i: String.Index, offsetBy distance: Int, limitedBy limit: String.Index) -> String.Index? {
        guard let moved = _index(i, offsetBy: distance, stoppingAt: limit) else { return nil }
        return _base._isPlain && moved._offset == 0 ? _base.startIndex : moved
    }

    func _elementCount(from start: String.Index, to end: String.Index) -> Int { _utf16Count(_base, start, end) }

    func _step(from i: String.Index, by distance: Int) -> String.Index? {
        if _base._isPlain { return _stepBytes(from: i, by: distance, _IndexDetails.asciiUnit) }
        let moved: String.Index = _utf16Step(_base, i, distance)
        return startIndex <= moved && moved <= endIndex ? moved : nil
    }
}

// MARK: Scalars

protocol _ScalarView: _TextView where Element == Unicode.Scalar, SubSequence == Substring.UnicodeScalarView {}

extension _ScalarView {
    @_transparent func makeIterator() -> String.UnicodeScalarView.Iterator {
        String.UnicodeScalarView.Iterator(_base: _base, _rest: _span)
    }

    subscript(position: String.Index) -> Unicode.Scalar {
        _span.checkElement(position._offset)
        return _base._scalar(at: position._offset)
    }

    subscript(bounds: Range<String.Index>) -> Substring.UnicodeScalarView {
        _span.part(bounds)
        return Substring.UnicodeScalarView(
            _base: _base, startIndex: _scalarAligned(bounds.lowerBound), endIndex: _scalarAligned(bounds.upperBound))
    }

    func _elementCount(from start: String.Index, to end: String.Index) -> Int {
        _scalarCount(_base, _Span(start._offset, end._offset))
    }

    func _step(from i: String.Index, by distance: Int) -> String.Index? {
        if distance == 0 { return _scalarAligned(i) }
        if _base._isPlain { return _stepBytes(from: i, by: distance, _IndexDetails.scalar) }
        if distance == 1 && i._offset < _span.end && _span.hasPosition(i._offset) && _base._byte(at: i._offset) < 0x80 {
            return _stepBytes(from: i, by: 1, _IndexDetails.scalar)
        }
        return _scalarStep(_base, _span, i, distance)._ifValid
    }
}

// MARK: The views of a whole string

protocol _WholeView: _TextView, CustomStringConvertible {}

extension _WholeView {
    @_transparent var startIndex: String.Index { _base.startIndex }
    @_transparent var endIndex: String.Index { _base.endIndex }
    @_transparent var _span: _Span { _base._span }
    var description: String { _base }
}

extension String {
    struct UTF8View: _UTF8View, _WholeView, CustomDebugStringConvertible {
        typealias Element = UInt8
        typealias Index = String.Index
        typealias SubSequence = Substring.UTF8View

        var _base: String

        struct Iterator: IteratorProtocol {
            typealias Element = UInt8

            let _base: String
            var _rest: _Span

            @inline(__always) mutating func next() -> UInt8? {
                if _rest.start >= _rest.end { return nil }
                _rest.start &+= 1
                return _base._byte(at: _rest.start &- 1)
            }
        }

        var debugDescription: String { "UTF8View(" + _base.debugDescription + ")" }
    }

    struct UTF16View: _UTF16View, _WholeView, CustomDebugStringConvertible {
        typealias Element = UInt16
        typealias Index = String.Index
        typealias SubSequence = Substring.UTF16View

        var _base: String

        struct Iterator: IteratorProtocol {
            typealias Element = UInt16

            let _base: String
            var _position: String.Index
            let _end: String.Index

            @inline(__always) mutating func next() -> UInt16? { _position < _end ? _nextUnit() : nil }

            @inline(__always) mutating func _nextUnit() -> UInt16 {
                let byte: UInt8 = _base._byte(at: _position._offset)
                if byte < 0x80 {
                    _position._rawBits &+= 1 &<< 16
                    return _convert(byte)
                }
                let scalar: Unicode.Scalar = _scalarAt(_base, _position._offset)
                if scalar.value >= 0x10000 && _position._rawBits & _IndexDetails.trailingSurrogate == 0 {
                    _position._rawBits |= _IndexDetails.trailingSurrogate
                    return UTF16.leadSurrogate(scalar)
                }
                _position = String.Index(_offset: _position._offset &+ UTF8.width(scalar), _IndexDetails.scalar)
                return scalar.value < 0x10000 ? _convert(scalar.value) : UTF16.trailSurrogate(scalar)
            }
        }

        var debugDescription: String { "StringUTF16(" + _base.debugDescription + ")" }
    }

    struct UnicodeScalarView: _ScalarView, _WholeView, RangeReplaceableCollection, CustomDebugStringConvertible {
        typealias Element = Unicode.Scalar
        typealias Index = String.Index
        typealias SubSequence = Substring.UnicodeScalarView

        var _base: String

        struct Iterator: IteratorProtocol {
            typealias Element = Unicode.Scalar

            let _base: String
            var _rest: _Span

            @inline(__always) mutating func next() -> Unicode.Scalar? {
                if _rest.start >= _rest.end { return nil }
                let scalar: Unicode.Scalar = _base._scalar(at: _rest.start)
                _rest.start &+= UTF8.width(scalar)
                return scalar
            }
        }

        init(_base: String) { self._base = _base }
        init() { _base = "" }

        mutating func append(_ scalar: Unicode.Scalar) { _base += scalar._text }

        mutating func replaceSubrange<C: Collection>(_ subrange: Range<String.Index>, with newElements: C)
        where C.Element == Unicode.Scalar {
            _base.replaceSubrange(subrange, with: String.UnicodeScalarView(newElements)._base)
        }

        var debugDescription: String { "StringUnicodeScalarView(" + _base.debugDescription + ")" }
    }

    @_transparent var utf8: String.UTF8View { String.UTF8View(_base: self) }
    @_transparent var utf16: String.UTF16View { String.UTF16View(_base: self) }

    var unicodeScalars: String.UnicodeScalarView {
        get { String.UnicodeScalarView(_base: self) }
        _take {
            let scalars = String.UnicodeScalarView(_base: self)
            self = ""
            return scalars
        }
        set { self = newValue._base }
    }

    init(_ scalars: String.UnicodeScalarView) { self = scalars._base }
    init(_ bytes: String.UTF8View) { self = bytes._base }
    init(_ units: String.UTF16View) { self = units._base }
}

// MARK: The views of a substring, which are also the slices of all views

protocol _PartView: _TextView {
    init(_base: String, startIndex: String.Index, endIndex: String.Index)
}

extension _TextView {
    func _slice<Part: _PartView>(_ bounds: Range<String.Index>) -> Part {
        _span.part(bounds)
        return Part(_base: _base, startIndex: bounds.lowerBound, endIndex: bounds.upperBound)
    }
}

extension _PartView {
    /// Nil if either end is inside a scalar.
    var _substring: Substring? {
        let part: Substring = _base[startIndex..<endIndex]
        return part.startIndex == startIndex && part.endIndex == endIndex ? part : nil
    }

    /// Swift shows such a view as a slice of the whole one.
    func _mirror<Whole: _WholeView>(as whole: Whole) -> Mirror {
        let slice = Slice<Whole>(base: whole, bounds: startIndex..<endIndex)
        return Mirror(self, children: ["_slice": slice], displayStyle: .struct)
    }
}

extension Substring {
    struct UTF8View: _UTF8View, _PartView, CustomReflectable {
        typealias Element = UInt8
        typealias Index = String.Index
        typealias Iterator = String.UTF8View.Iterator
        typealias SubSequence = Substring.UTF8View

        var _base: String
        var startIndex: String.Index
        var endIndex: String.Index

        var customMirror: Mirror { _mirror(as: _base.utf8) }
    }

    struct UTF16View: _UTF16View, _PartView, CustomReflectable {
        typealias Element = UInt16
        typealias Index = String.Index
        typealias Iterator = String.UTF16View.Iterator
        typealias SubSequence = Substring.UTF16View

        var _base: String
        var startIndex: String.Index
        var endIndex: String.Index

        var customMirror: Mirror { _mirror(as: _base.utf16) }
    }

    struct UnicodeScalarView: _ScalarView, _PartView, CustomReflectable {
        typealias Element = Unicode.Scalar
        typealias Index = String.Index
        typealias Iterator = String.UnicodeScalarView.Iterator
        typealias SubSequence = Substring.UnicodeScalarView

        var _base: String
        var startIndex: String.Index
        var endIndex: String.Index

        var customMirror: Mirror { _mirror(as: _base.unicodeScalars) }
    }

    var utf8: Substring.UTF8View { _slice(startIndex..<endIndex) }
    var utf16: Substring.UTF16View { _slice(startIndex..<endIndex) }

    var unicodeScalars: Substring.UnicodeScalarView {
        get { _slice(startIndex..<endIndex) }
        set { self = Substring(newValue) }
    }

    init(_ scalars: Substring.UnicodeScalarView) { self = scalars._base[scalars.startIndex..<scalars.endIndex] }
    init(_ bytes: Substring.UTF8View) { self = bytes._base[bytes.startIndex..<bytes.endIndex] }
    init(_ units: Substring.UTF16View) { self = units._base[units.startIndex..<units.endIndex] }
}

extension Substring.UnicodeScalarView: RangeReplaceableCollection {
    init() { self = Substring().unicodeScalars }

    mutating func replaceSubrange<C: Collection>(_ subrange: Range<String.Index>, with newElements: C)
    where C.Element == Unicode.Scalar {
        let text: String = String.UnicodeScalarView(newElements)._base
        var part = Substring(self)
        // The substring is then alone in holding the string, and changes it in place.
        _base = ""
        part.replaceSubrange(subrange, with: text)
        self = part.unicodeScalars
    }
}

extension String {
    init(_ scalars: Substring.UnicodeScalarView) { self = Substring(scalars)._text }

    init?(_ bytes: Substring.UTF8View) {
        guard let part = bytes._substring else { return nil }
        self = part._text
    }

    init?(_ units: Substring.UTF16View) {
        guard let part = units._substring else { return nil }
        self = part._text
    }
}

// MARK: The views of one scalar

extension Unicode.Scalar {
    struct UTF8View: RandomAccessCollection {
        typealias Element = UInt8
        typealias Index = Int
        typealias Indices = Range<Int>

        let value: Unicode.Scalar

        var startIndex: Int { 0 }
        var endIndex: Int { UTF8.width(value) }

        subscript(position: Int) -> UInt8 {
            _checkIndex(position, endIndex)
            return value._text._byte(at: position)
        }
    }

    struct UTF16View: RandomAccessCollection {
        typealias Element = UInt16
        typealias Index = Int
        typealias Indices = Range<Int>

        let value: Unicode.Scalar

        var startIndex: Int { 0 }
        var endIndex: Int { UTF16.width(value) }

        subscript(position: Int) -> UInt16 {
            _checkIndex(position, endIndex)
            if endIndex == 1 { return _convert(value.value) }
            return position == 0 ? UTF16.leadSurrogate(value) : UTF16.trailSurrogate(value)
        }
    }

    var utf8: Unicode.Scalar.UTF8View { Unicode.Scalar.UTF8View(value: self) }
    var utf16: Unicode.Scalar.UTF16View { Unicode.Scalar.UTF16View(value: self) }
}
