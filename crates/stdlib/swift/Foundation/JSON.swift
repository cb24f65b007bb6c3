// `JSONEncoder` and `JSONDecoder`, their strategies, and how Foundation's own types are encoded.

class JSONEncoder: _Coder {
    struct OutputFormatting: OptionSet {
        let rawValue: UInt

        static var prettyPrinted: JSONEncoder.OutputFormatting { JSONEncoder.OutputFormatting(rawValue: 1) }
        static var sortedKeys: JSONEncoder.OutputFormatting { JSONEncoder.OutputFormatting(rawValue: 2) }
        static var withoutEscapingSlashes: JSONEncoder.OutputFormatting { JSONEncoder.OutputFormatting(rawValue: 8) }
    }

    enum KeyEncodingStrategy {
        case useDefaultKeys, convertToSnakeCase
    }

    enum DateEncodingStrategy {
        case deferredToDate, secondsSince1970, millisecondsSince1970, iso8601
        case formatted(DateFormatter)
        case custom((Date, any Encoder) throws -> Void)
    }

    var outputFormatting: JSONEncoder.OutputFormatting = []
    var keyEncodingStrategy: JSONEncoder.KeyEncodingStrategy = .useDefaultKeys
    var dateEncodingStrategy: JSONEncoder.DateEncodingStrategy = .deferredToDate
    var userInfo: [CodingUserInfoKey: Any] = [:]

    init() {}

    var _keyConversion: ((String) -> String)? { keyEncodingStrategy == .useDefaultKeys ? nil : _snakeCase }

    func encode<T: Encodable>(_ value: T) throws -> Data {
        let root = _CodedValue()
        try value.encode(to: _CodingPlace(value: root, path: [], coder: self))
        var writer = _JSONWriter(formatting: outputFormatting)
        writer.write(root, depth: 0)
        return Data(writer.text.utf8)
    }
}

class JSONDecoder: _Coder {
    enum KeyDecodingStrategy {
        case useDefaultKeys, convertFromSnakeCase
    }

    enum DateDecodingStrategy {
        case deferredToDate, secondsSince1970, millisecondsSince1970, iso8601
        case formatted(DateFormatter)
        case custom((any Decoder) throws -> Date)
    }

    var keyDecodingStrategy: JSONDecoder.KeyDecodingStrategy = .useDefaultKeys
    var dateDecodingStrategy: JSONDecoder.DateDecodingStrategy = .deferredToDate
    var userInfo: [CodingUserInfoKey: Any] = [:]

    init() {}

    var _keyConversion: ((String) -> String)? { keyDecodingStrategy == .useDefaultKeys ? nil : _camelCase }

    func decode<T: Decodable>(_ type: T.Type, from data: Data) throws -> T {
        var reader = _JSONReader(bytes: Array(data))
        return try T(from: _CodingPlace(value: reader.readDocument(), path: [], coder: self))
    }
}

/// A word starts at a capital. A run of capitals is one word, less the last if lower case follows it.
func _snakeCase(_ key: String) -> String {
    let letters: [Character] = Array(key)
    var result: String = ""
    var isInCapitals: Bool = false
    for (position, letter) in letters.enumerated() {
        let endsRun: Bool = position + 1 < letters.count && letters[position + 1].isLowercase
        if letter.isUppercase && position > 0 && (!isInCapitals || endsRun) { result += "_" }
        if letter.isCased { isInCapitals = letter.isUppercase }
        result += letter.lowercased()
    }
    return result
}

/// Underscores at either end are kept.
func _camelCase(_ key: String) -> String {
    let words: [Substring] = key.split(separator: "_" as Character)
    if words.count < 2 { return key }
    var result: String = key[..<words[0].startIndex]._text + words[0].lowercased()
    for word in words.dropFirst() { result += word.capitalized }
    return result + key[words[words.count - 1].endIndex...]._text
}

// MARK: Foundation's types

extension Date: Encodable, Decodable {
    func encode(to encoder: any Encoder) throws {
        switch (encoder._place.coder as! JSONEncoder).dateEncodingStrategy {
        case .deferredToDate: try timeIntervalSinceReferenceDate.encode(to: encoder)
        case .secondsSince1970: try timeIntervalSince1970.encode(to: encoder)
        case .millisecondsSince1970: try (1000 * timeIntervalSince1970).encode(to: encoder)
        case .iso8601: try ISO8601Format().encode(to: encoder)
        case .formatted(let formatter): try formatter.string(from: self).encode(to: encoder)
        case .custom(let write): try write(self, encoder)
        }
    }

    init(from decoder: any Decoder) throws {
        switch (decoder._place.coder as! JSONDecoder).dateDecodingStrategy {
        case .deferredToDate: self = Date(timeIntervalSinceReferenceDate: try Double(from: decoder))
        case .secondsSince1970: self = Date(timeIntervalSince1970: try Double(from: decoder))
        case .millisecondsSince1970: self = Date(timeIntervalSince1970: try Double(from: decoder) / 1000)
        case .iso8601:
            self = try decoder._parsed("Expected date string to be ISO8601-formatted.", ISO8601DateFormatter().date)
        case .formatted(let formatter):
            self = try decoder._parsed("Date string does not match format expected by formatter.", formatter.date)
        case .custom(let read): self = try read(decoder)
        }
    }
}

extension Decoder {
    /// A value that is encoded as a string.
    func _parsed<T>(_ failure: String, _ parse: (String) -> T?) throws -> T {
        guard let value = parse(try String(from: self)) else { throw DecodingError._corrupted(codingPath, failure) }
        return value
    }
}

extension Data: Encodable, Decodable {
    func encode(to encoder: any Encoder) throws { try base64EncodedString().encode(to: encoder) }

    init(from decoder: any Decoder) throws {
        self = try decoder._parsed("Encountered Data is not valid Base64.") { Data(base64Encoded: $0) }
    }
}

extension UUID: Encodable, Decodable {
    func encode(to encoder: any Encoder) throws { try uuidString.encode(to: encoder) }

    init(from decoder: any Decoder) throws {
        self = try decoder._parsed("Attempted to decode UUID from invalid UUID string.") { UUID(uuidString: $0) }
    }
}

extension Decimal: Encodable, Decodable {
    func encode(to encoder: any Encoder) throws { encoder._place.set(.number, description) }

    init(from decoder: any Decoder) throws {
        try decoder._place.expect(.number, for: Decimal.self)
        guard let value = Decimal(string: decoder._place.value.text) else { throw DecodingError._invalidJSON }
        self = value
    }
}

extension EncodingError: LocalizedError {
    var failureReason: String? { "The data isn’t in the correct format." }
}

extension DecodingError: LocalizedError {
    var failureReason: String? {
        switch self {
        case .keyNotFound, .valueNotFound: return "The data is missing."
        case .typeMismatch, .dataCorrupted: return "The data isn’t in the correct format."
        }
    }
}

extension URL: Encodable, Decodable {
    func encode(to encoder: any Encoder) throws { try absoluteString.encode(to: encoder) }
    init(from decoder: any Decoder) throws { self = try decoder._parsed("Invalid URL string.") { URL(string: $0) } }
}
