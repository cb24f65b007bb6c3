// String literals and interpolation.

/// A type that the compiler makes directly from a literal.
protocol _TextLiteral {
    init(_text: String)
    var _text: String { get }
}

protocol ExpressibleByUnicodeScalarLiteral {
    associatedtype UnicodeScalarLiteralType: _TextLiteral = Unicode.Scalar
    init(unicodeScalarLiteral value: UnicodeScalarLiteralType)
}

protocol ExpressibleByExtendedGraphemeClusterLiteral: ExpressibleByUnicodeScalarLiteral {
    associatedtype ExtendedGraphemeClusterLiteralType: _TextLiteral = Character
    init(extendedGraphemeClusterLiteral value: ExtendedGraphemeClusterLiteralType)
}

protocol ExpressibleByStringLiteral: ExpressibleByExtendedGraphemeClusterLiteral {
    associatedtype StringLiteralType: _TextLiteral = String
    init(stringLiteral value: StringLiteralType)
}

protocol ExpressibleByStringInterpolation: ExpressibleByStringLiteral {
    associatedtype StringInterpolation: StringInterpolationProtocol = DefaultStringInterpolation
    init(stringInterpolation: StringInterpolation)
}

protocol StringInterpolationProtocol {
    associatedtype StringLiteralType: _TextLiteral
    init(literalCapacity: Int, interpolationCount: Int)
    mutating func appendLiteral(_ literal: StringLiteralType)
}

typealias StringLiteralType = String
typealias ExtendedGraphemeClusterType = String
typealias UnicodeScalarType = String

extension ExpressibleByExtendedGraphemeClusterLiteral {
    init(unicodeScalarLiteral value: UnicodeScalarLiteralType) {
        self.init(extendedGraphemeClusterLiteral: ExtendedGraphemeClusterLiteralType(_text: value._text))
    }
}

extension ExpressibleByStringLiteral {
    init(extendedGraphemeClusterLiteral value: ExtendedGraphemeClusterLiteralType) {
        self.init(stringLiteral: StringLiteralType(_text: value._text))
    }
}

extension ExpressibleByStringInterpolation where StringInterpolation == DefaultStringInterpolation {
    init(stringInterpolation: DefaultStringInterpolation) {
        self.init(stringLiteral: StringLiteralType(_text: stringInterpolation._text))
    }
}

struct DefaultStringInterpolation: StringInterpolationProtocol, TextOutputStream, CustomStringConvertible {
    typealias StringLiteralType = String

    var _text: String

    /// Nothing is reserved: a short result needs no buffer, and the first buffer has room for a line.
    @_transparent init(literalCapacity: Int, interpolationCount: Int) { _text = "" }

    @_transparent mutating func appendLiteral(_ literal: String) { _stringAppend(&_text, literal) }
    @_transparent mutating func appendInterpolation<T>(_ value: T) { _describe(value, &_text) }
    mutating func write(_ string: String) { _stringAppend(&_text, string) }
    var description: String { _text }
}

struct StaticString: _TextLiteral, ExpressibleByStringLiteral, CustomStringConvertible, CustomDebugStringConvertible {
    typealias StringLiteralType = StaticString

    var _text: String

    @_transparent init(_text: String) { self._text = _text }
    @_transparent init(stringLiteral value: StaticString) { self = value }
    init() { _text = "" }

    var utf8CodeUnitCount: Int { _text._size }
    var isASCII: Bool { _scalarCount(_text, _text._span) == _text._size }
    var description: String { _text }
    var debugDescription: String { _stringQuoted(_text) }
}
