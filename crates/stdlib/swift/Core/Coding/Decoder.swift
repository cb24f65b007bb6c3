// The containers that values are decoded from.

extension _CodingPlace: Decoder, SingleValueDecodingContainer, UnkeyedDecodingContainer {
    /// Throws unless the value is of the kind that the type is decoded from.
    func expect(_ kind: _CodedValue.Kind, for type: Any.Type) throws {
        if value.kind == kind { return }
        let found: String
        switch value.kind {
        case .null:
            let container: String? = kind == .object ? "keyed" : kind == .array ? "unkeyed" : nil
            let wanted: String = container.map { $0 + " decoding container" } ?? "value of type \(type)"
            throw DecodingError.valueNotFound(type, context("Cannot get \(wanted) -- found null value instead"))
        case .bool: found = "bool"
        case .number: found = "number"
        case .string: found = "a string"
        case .array: found = "an array"
        case .object: found = "a dictionary"
        }
        throw DecodingError.typeMismatch(type, context("Expected to decode \(type) but found \(found) instead."))
    }

    func context(_ text: String) -> DecodingError.Context {
        DecodingError.Context(codingPath: path, debugDescription: text)
    }
}

protocol Decoder: _CodingContainer {}

extension Decoder {
    var userInfo: [CodingUserInfoKey: Any] { _place.coder.userInfo }

    func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
        try _place.expect(.object, for: [String: Any].self)
        guard let convert = _place.coder._keyConversion else {
            return KeyedDecodingContainer<Key>(_place: _place, _members: _place.value.members)
        }
        var members: [String: _CodedValue] = [:]
        for (name, member) in _place.value.members { members[convert(name)] = member }
        return KeyedDecodingContainer<Key>(_place: _place, _members: members)
    }

    func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
        try _place.expect(.array, for: [Any].self)
        return _place
    }

    func singleValueContainer() throws -> any SingleValueDecodingContainer { _place }
}

protocol SingleValueDecodingContainer: _CodingContainer {}

extension SingleValueDecodingContainer {
    func decodeNil() -> Bool { _place.value.kind == .null }
    func decode<T: Decodable>(_ type: T.Type) throws -> T { try T(from: _place) }
}

protocol UnkeyedDecodingContainer: _CodingContainer {}

extension UnkeyedDecodingContainer {
    var count: Int? { _place.value.elements.count }
    var currentIndex: Int { _place.position }
    var isAtEnd: Bool { currentIndex >= _place.value.elements.count }

    func _current(for type: Any.Type) throws -> _CodingPlace {
        let key = _CodingKey(intValue: currentIndex)
        if !isAtEnd { return _place.child(_place.value.elements[currentIndex], key) }
        throw DecodingError.valueNotFound(type, _place.child(_place.value, key).context("Unkeyed container is at end."))
    }

    /// An element that fails to be read stays the current one.
    mutating func _take<T>(_ read: (any Decoder) throws -> T) throws -> T {
        let result: T = try read(_current(for: T.self))
        _place.position += 1
        return result
    }

    mutating func decodeNil() throws -> Bool {
        let isNull: Bool = try _current(for: Never.self).value.kind == .null
        if isNull { _place.position += 1 }
        return isNull
    }

    mutating func decode<T: Decodable>(_ type: T.Type) throws -> T { try _take { try T(from: $0) } }

    mutating func decodeIfPresent<T: Decodable>(_ type: T.Type) throws -> T? {
        if try isAtEnd || decodeNil() { return nil }
        return try decode(type)
    }

    mutating func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
        try _take { try $0.container(keyedBy: type) }
    }

    mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
        try _take { try $0.unkeyedContainer() }
    }

    mutating func superDecoder() throws -> any Decoder { try _take { $0 } }
}

struct KeyedDecodingContainer<K: CodingKey>: _CodingContainer {
    typealias Key = K

    var _place: _CodingPlace
    let _members: [String: _CodedValue]

    var allKeys: [K] { _members.keys.compactMap { K(stringValue: $0) } }
    func contains(_ key: K) -> Bool { _members[key.stringValue] != nil }

    func _member(_ key: any CodingKey) throws -> any Decoder {
        if let member = _members[key.stringValue] { return _place.child(member, key) }
        let text: String = "No value associated with key \(key) (\"\(key.stringValue)\")."
        throw DecodingError.keyNotFound(key, _place.context(text))
    }

    func decodeNil(forKey key: K) throws -> Bool { try _member(key)._place.value.kind == .null }
    func decode<T: Decodable>(_ type: T.Type, forKey key: K) throws -> T { try T(from: _member(key)) }

    func decodeIfPresent<T: Decodable>(_ type: T.Type, forKey key: K) throws -> T? {
        if try !contains(key) || decodeNil(forKey: key) { return nil }
        return try decode(type, forKey: key)
    }

    func nestedContainer<NestedKey: CodingKey>(keyedBy type: NestedKey.Type, forKey key: K) throws
        -> KeyedDecodingContainer<NestedKey>
    {
        try _member(key).container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: K) throws -> any UnkeyedDecodingContainer {
        try _member(key).unkeyedContainer()
    }

    func superDecoder() throws -> any Decoder { _memberOrNull(_CodingKey.superclass) }
    func superDecoder(forKey key: K) throws -> any Decoder { _memberOrNull(key) }

    func _memberOrNull(_ key: any CodingKey) -> any Decoder {
        _place.child(_members[key.stringValue] ?? _CodedValue(.null), key)
    }
}
