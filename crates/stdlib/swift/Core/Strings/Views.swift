// A string as bytes, as UTF-16 and as scalars. Each view is its own subsequence, and serves substrings too.

protocol _StringView: BidirectionalCollection, CustomStringConvertible
where Index == String.Index, SubSequence == Self {
    init(_base: String, _span: _Span)
    var _base: String { get }
    var _span: _Span { get }
}

extension _StringView {
    @_transparent var startIndex: String.Index { String.Index(_offset: _span.start) }
    @_transparent var endIndex: String.Index { String.Index(_offset: _span.end) }
    subscript(bounds: Range<String.Index>) -> Self { Self(_base: _base, _span: _span.part(bounds)) }
    var description: String { _stringSlice(_base, _span) }

    func _scalar(at offset: Int) -> Unicode.Scalar {
        _span.checkElement(offset)
        let byte: UInt8 = _base._byte(at: offset)
        return byte < 0x80 ? Unicode.Scalar(byte) : _scalarAt(_base, offset)
    }

    func _scalarStart(after offset: Int) -> Int {
        _span.checkElement(offset)
        var next: Int = offset &+ 1
        while next < _span.end && UTF8.isContinuation(_base._byte(at: next)) { next &+= 1 }
        return next
    }

    func _scalarStart(before offset: Int) -> Int {
        var previous: Int = offset &- 1
        _span.checkElement(previous)
        while previous > _span.start && UTF8.isContinuation(_base._byte(at: previous)) { previous &-= 1 }
        return previous
    }
}

extension String {
    struct UTF8View: _StringView, CustomDebugStringConvertible {
        typealias Element = UInt8
        typealias Index = String.Index
        typealias SubSequence = String.UTF8View

        var _base: String
        var _span: _Span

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

        func makeIterator() -> String.UTF8View.Iterator { String.UTF8View.Iterator(_base: _base, _rest: _span) }
        func _makeArray() -> [UInt8] { _stringBytes(_base, _span) }
        var count: Int { _span.count }

        subscript(position: String.Index) -> UInt8 {
            _span.checkElement(position._offset)
            return _base._byte(at: position._offset)
        }

        func index(after i: String.Index) -> String.Index { String.Index(_offset: i._offset &+ 1) }
        func index(before i: String.Index) -> String.Index { String.Index(_offset: i._offset &- 1) }
        func distance(from start: String.Index, to end: String.Index) -> Int { end._offset - start._offset }

        func index(_ i: String.Index, offsetBy distance: Int) -> String.Index {
            _span.checkPosition(i._offset + distance)
            return String.Index(_offset: i._offset + distance)
        }

        func index(_ i: String.Index, offsetBy distance: Int, limitedBy limit: String.Index) -> String.Index? {
            let room: Int = limit._offset - i._offset
            return (distance > 0 ? room >= 0 && room < distance : room <= 0 && room > distance)
                ? nil : index(i, offsetBy: distance)
        }

        var debugDescription: String { "UTF8View(" + description.debugDescription + ")" }
    }

    /// The index of a trailing surrogate is that of the second of its scalar's four bytes.
    struct UTF16View: _StringView, CustomDebugStringConvertible {
        typealias Element = UInt16
        typealias Index = String.Index
        typealias SubSequence = String.UTF16View

        var _base: String
        var _span: _Span

        subscript(position: String.Index) -> UInt16 {
            let scalar: Unicode.Scalar = _scalar(at: position._offset)
            if scalar.value < 0x10000 { return _convert(scalar.value) }
            return _startsPair(position._offset) ? UTF16.leadSurrogate(scalar) : UTF16.trailSurrogate(scalar)
        }

        func _startsPair(_ offset: Int) -> Bool { _base._byte(at: offset) >= 0xF0 }

        func index(after i: String.Index) -> String.Index {
            let next: Int = _scalarStart(after: i._offset)
            return String.Index(_offset: _startsPair(i._offset) ? i._offset + 1 : next)
        }

        func index(before i: String.Index) -> String.Index {
            let start: Int = _scalarStart(before: i._offset)
            return String.Index(_offset: _startsPair(start) && start + 1 < i._offset ? start + 1 : start)
        }

        var count: Int { _base._isPlain ? _span.count : distance(from: startIndex, to: endIndex) }
        var debugDescription: String { "StringUTF16(" + description.debugDescription + ")" }
    }

    struct UnicodeScalarView: _StringView, RangeReplaceableCollection, CustomDebugStringConvertible {
        typealias Element = Unicode.Scalar
        typealias Index = String.Index
        typealias SubSequence = String.UnicodeScalarView

        var _base: String
        var _span: _Span

        init(_base: String, _span: _Span) {
            self._base = _base
            self._span = _span
        }

        init() { self.init(_base: "", _span: _Span(0, 0)) }

        subscript(position: String.Index) -> Unicode.Scalar { _scalar(at: position._offset) }
        func index(after i: String.Index) -> String.Index { String.Index(_offset: _scalarStart(after: i._offset)) }
        func index(before i: String.Index) -> String.Index { String.Index(_offset: _scalarStart(before: i._offset)) }
        var count: Int { _base._isPlain ? _span.count : _scalarCount(_base, _span) }

        mutating func replaceSubrange<C: Collection>(_ subrange: Range<String.Index>, with newElements: C)
        where C.Element == Unicode.Scalar {
            var text: String = ""
            for scalar in newElements { text += scalar._text }
            _replaceText(in: &_base, &_span, subrange, with: text)
        }

        var debugDescription: String { "StringUnicodeScalarView(" + description.debugDescription + ")" }
    }

    init(_ scalars: String.UnicodeScalarView) { self = scalars.description }
    init(_ bytes: String.UTF8View) { self = _stringFromUTF8(bytes._makeArray()) }
    init(_ units: String.UTF16View) { self = units.description }

    /// Swift has these for slices of the views, which here are of the same types as the views.
    @_disfavoredOverload init?(_ bytes: String.UTF8View) { self.init(validating: bytes, as: UTF8.self) }
    @_disfavoredOverload init?(_ units: String.UTF16View) { self = units.description }
}

extension StringProtocol {
    var unicodeScalars: String.UnicodeScalarView {
        get { String.UnicodeScalarView(_base: _base, _span: _span) }
        _take {
            let scalars = String.UnicodeScalarView(_base: _base, _span: _span)
            self = Self(stringLiteral: "")
            return scalars
        }
        set { self = Self(stringLiteral: newValue.description) }
    }
}
