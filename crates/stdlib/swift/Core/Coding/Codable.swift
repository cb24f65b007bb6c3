// Encoding and decoding go through a tree of plain values, which a coder such as `JSONEncoder` turns into text or back.

protocol Encodable {
    func encode(to encoder: any Encoder) throws
}

protocol Decodable {
    init(from decoder: any Decoder) throws
}

typealias Codable = Decodable & Encodable

protocol CodingKey: Sendable, CustomStringConvertible, CustomDebugStringConvertible {
    var stringValue: String { get }
    var intValue: Int? { get }
    init?(stringValue: String)
    init?(intValue: Int)
}

extension CodingKey {
    var description: String {
        "\(type(of: self))(stringValue: \"\(stringValue)\", intValue: \(intValue?.description ?? "nil"))"
    }

    var debugDescription: String { description }
}

/// The key of an array's element, of a dictionary's entry, or of a superclass.
struct _CodingKey: CodingKey {
    let stringValue: String
    let intValue: Int?

    init(stringValue: String) {
        self.stringValue = stringValue
        intValue = nil
    }

    init(intValue: Int) {
        stringValue = "Index \(intValue)"
        self.intValue = intValue
    }

    static var superclass: _CodingKey { _CodingKey(stringValue: "super") }
}

struct CodingUserInfoKey: RawRepresentable, Hashable {
    let rawValue: String

    init?(rawValue: String) { self.rawValue = rawValue }
}

// MARK: The tree

final class _CodedValue {
    enum Kind {
        case null, bool, number, string, array, object
    }

    /// A value that nothing is encoded into stays an empty object.
    var kind: _CodedValue.Kind
    /// Of a truth value, number or string.
    var text: String
    var elements: [_CodedValue] = []
    var members: [String: _CodedValue] = [:]

    init(_ kind: _CodedValue.Kind = .object, _ text: String = "") {
        self.kind = kind
        self.text = text
    }
}

protocol _Coder: AnyObject {
    var userInfo: [CodingUserInfoKey: Any] { get }
    /// What the key strategy makes of a key. Nil if the keys are left alone.
    var _keyConversion: ((String) -> String)? { get }
}

/// A value in the tree and the way to it. It serves as the encoder, the decoder, and their containers without keys.
struct _CodingPlace {
    let value: _CodedValue
    let path: [any CodingKey]
    let coder: any _Coder
    /// The next element to decode.
    var position: Int = 0

    func child(_ value: _CodedValue, _ key: any CodingKey) -> _CodingPlace {
        _CodingPlace(value: value, path: path + [key], coder: coder)
    }

    var _place: _CodingPlace {
        get { self }
        set { self = newValue }
    }
}

protocol _CodingContainer {
    var _place: _CodingPlace { get set }
}

extension _CodingContainer {
    var codingPath: [any CodingKey] { _place.path }
}

// MARK: Errors

enum EncodingError: Error {
    struct Context {
        let codingPath: [any CodingKey]
        let debugDescription: String
        var underlyingError: (any Error)? = nil
    }

    case invalidValue(Any, EncodingError.Context)
}

enum DecodingError: Error {
    struct Context {
        let codingPath: [any CodingKey]
        let debugDescription: String
        var underlyingError: (any Error)? = nil
    }

    case typeMismatch(Any.Type, DecodingError.Context)
    case valueNotFound(Any.Type, DecodingError.Context)
    case keyNotFound(any CodingKey, DecodingError.Context)
    case dataCorrupted(DecodingError.Context)

    static func _corrupted(_ path: [any CodingKey], _ text: String) -> DecodingError {
        .dataCorrupted(DecodingError.Context(codingPath: path, debugDescription: text))
    }

    static var _invalidJSON: DecodingError { _corrupted([], "The given data was not valid JSON.") }

    static func dataCorruptedError<Key>(
        forKey key: Key, in container: KeyedDecodingContainer<Key>, debugDescription: String
    ) -> DecodingError {
        _corrupted(container.codingPath + [key], debugDescription)
    }

    static func dataCorruptedError(in container: any UnkeyedDecodingContainer, debugDescription: String)
        -> DecodingError
    {
        _corrupted(container.codingPath, debugDescription)
    }

    static func dataCorruptedError(in container: any SingleValueDecodingContainer, debugDescription: String)
        -> DecodingError
    {
        _corrupted(container.codingPath, debugDescription)
    }
}
