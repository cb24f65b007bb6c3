// How the library's own types are encoded.

/// A truth value, number or string.
protocol _CodedScalar: Encodable, Decodable {}

extension Bool: _CodedScalar {
    func encode(to encoder: any Encoder) throws { encoder._place.set(.bool, description) }

    init(from decoder: any Decoder) throws {
        try decoder._place.expect(.bool, for: Bool.self)
        self = decoder._place.value.text == "true"
    }
}

extension String: _CodedScalar {
    func encode(to encoder: any Encoder) throws { encoder._place.set(.string, self) }

    init(from decoder: any Decoder) throws {
        try decoder._place.expect(.string, for: String.self)
        self = decoder._place.value.text
    }
}

extension _CodedScalar where Self: FixedWidthInteger {
    func encode(to encoder: any Encoder) throws { encoder._place.set(.number, description) }

    init(from decoder: any Decoder) throws {
        try decoder._place.expect(.number, for: Self.self)
        let text: String = decoder._place.value.text
        guard let value = Self(text) ?? Double(text).flatMap({ Self(exactly: $0) }) else {
            throw DecodingError._invalidJSON
        }
        self = value
    }
}

extension _CodedScalar where Self: BinaryFloatingPoint & LosslessStringConvertible {
    func encode(to encoder: any Encoder) throws {
        let text: String = description
        if isFinite { return encoder._place.set(.number, text.hasSuffix(".0") ? text.dropLast(2)._text : text) }
        let reason: String = "Unable to encode \(Self.self).\(text) directly in JSON."
        throw EncodingError.invalidValue(
            self, EncodingError.Context(codingPath: encoder.codingPath, debugDescription: reason))
    }

    init(from decoder: any Decoder) throws {
        try decoder._place.expect(.number, for: Self.self)
        guard let value = Self(decoder._place.value.text), value.isFinite else { throw DecodingError._invalidJSON }
        self = value
    }
}

extension Int: _CodedScalar {}
extension Int8: _CodedScalar {}
extension Int16: _CodedScalar {}
extension Int32: _CodedScalar {}
extension Int64: _CodedScalar {}
extension UInt: _CodedScalar {}
extension UInt8: _CodedScalar {}
extension UInt16: _CodedScalar {}
extension UInt32: _CodedScalar {}
extension UInt64: _CodedScalar {}
extension Double: _CodedScalar {}
extension Float: _CodedScalar {}

extension RawRepresentable where Self: Encodable, RawValue: _CodedScalar {
    func encode(to encoder: any Encoder) throws { try rawValue.encode(to: encoder) }
}

extension RawRepresentable where Self: Decodable, RawValue: _CodedScalar {
    init(from decoder: any Decoder) throws {
        let raw = try RawValue(from: decoder)
        guard let value = Self(rawValue: raw) else {
            let reason: String = "Cannot initialize \(Self.self) from invalid \(RawValue.self) value \(raw)"
            throw DecodingError._corrupted(decoder.codingPath, reason)
        }
        self = value
    }
}

extension Optional: Encodable where Wrapped: Encodable {
    func encode(to encoder: any Encoder) throws {
        if let value = self { try value.encode(to: encoder) } else { encoder._place.set(.null) }
    }
}

extension Optional: Decodable where Wrapped: Decodable {
    init(from decoder: any Decoder) throws {
        if decoder._place.value.kind == .null { self = .none } else { self = .some(try Wrapped(from: decoder)) }
    }
}

// MARK: Collections

func _encodeElements<S: Sequence>(_ elements: S, to encoder: any Encoder) throws where S.Element: Encodable {
    var container: any UnkeyedEncodingContainer = encoder.unkeyedContainer()
    try container.encode(contentsOf: elements)
}

extension Array: Encodable where Element: Encodable {
    func encode(to encoder: any Encoder) throws { try _encodeElements(self, to: encoder) }
}

extension Array: Decodable where Element: Decodable {
    init(from decoder: any Decoder) throws {
        var container: any UnkeyedDecodingContainer = try decoder.unkeyedContainer()
        self.init()
        while !container.isAtEnd { append(try container.decode(Element.self)) }
    }
}

extension Set: Encodable where Element: Encodable {
    func encode(to encoder: any Encoder) throws { try _encodeElements(self, to: encoder) }
}

extension Set: Decodable where Element: Decodable {
    init(from decoder: any Decoder) throws { self.init(try [Element](from: decoder)) }
}

struct _DictionaryCodingKey: CodingKey {
    let stringValue: String
    var intValue: Int? { Int(stringValue) }

    init(stringValue: String) { self.stringValue = stringValue }
    init(intValue: Int) { stringValue = String(intValue) }
}

extension Dictionary {
    /// An error shows the type of the key.
    static func _codingKey(_ name: String) -> any CodingKey {
        if _isSameType(Key.self, String.self) { return _CodingKey(stringValue: name) }
        return _DictionaryCodingKey(stringValue: name)
    }
}

/// Keys other than strings and integers cannot name members, so they alternate with their values in an array.
extension Dictionary: Encodable where Key: Encodable, Value: Encodable {
    func encode(to encoder: any Encoder) throws {
        if _isSameType(Key.self, String.self) || _isSameType(Key.self, Int.self) {
            for (key, value) in self {
                let name: String = _description(of: key)
                try value.encode(to: encoder._place.addMember(Self._codingKey(name), named: name))
            }
            return
        }
        var container: any UnkeyedEncodingContainer = encoder.unkeyedContainer()
        for (key, value) in self {
            try container.encode(key)
            try container.encode(value)
        }
    }
}

extension Dictionary: Decodable where Key: Decodable, Value: Decodable {
    init(from decoder: any Decoder) throws {
        self.init()
        if _isSameType(Key.self, String.self) || _isSameType(Key.self, Int.self) {
            try decoder._place.expect(.object, for: [String: Any].self)
            for (name, member) in decoder._place.value.members {
                let place: _CodingPlace = decoder._place.child(member, Self._codingKey(name))
                guard let key = name as? Key ?? Int(name) as? Key else {
                    let reason: String = "Expected Int key but found String key instead."
                    throw DecodingError.typeMismatch(Int.self, place.context(reason))
                }
                updateValue(try Value(from: place), forKey: key)
            }
            return
        }
        var container: any UnkeyedDecodingContainer = try decoder.unkeyedContainer()
        if decoder._place.value.elements.count % 2 != 0 {
            let reason: String = "Expected collection of key-value pairs; encountered odd-length array instead."
            throw DecodingError._corrupted(decoder.codingPath, reason)
        }
        while !container.isAtEnd {
            let key: Key = try container.decode(Key.self)
            updateValue(try container.decode(Value.self), forKey: key)
        }
    }
}

// MARK: Ranges

func _decodeBounds<Bound: Comparable & Decodable>(of type: Any.Type, from decoder: any Decoder) throws -> (Bound, Bound)
{
    var container: any UnkeyedDecodingContainer = try decoder.unkeyedContainer()
    let lower: Bound = try container.decode(Bound.self)
    let upper: Bound = try container.decode(Bound.self)
    if lower <= upper { return (lower, upper) }
    let reason: String = "Cannot initialize \(type) with a lowerBound (\(lower)) greater than upperBound (\(upper))"
    throw DecodingError._corrupted(decoder.codingPath, reason)
}

extension Range: Encodable where Bound: Encodable {
    func encode(to encoder: any Encoder) throws { try [lowerBound, upperBound].encode(to: encoder) }
}

extension Range: Decodable where Bound: Decodable {
    init(from decoder: any Decoder) throws {
        self.init(uncheckedBounds: try _decodeBounds(of: Self.self, from: decoder))
    }
}

extension ClosedRange: Encodable where Bound: Encodable {
    func encode(to encoder: any Encoder) throws { try [lowerBound, upperBound].encode(to: encoder) }
}

extension ClosedRange: Decodable where Bound: Decodable {
    init(from decoder: any Decoder) throws {
        self.init(uncheckedBounds: try _decodeBounds(of: Self.self, from: decoder))
    }
}
