// The containers that values are encoded into.

extension _CodingPlace: Encoder, SingleValueEncodingContainer, UnkeyedEncodingContainer {
    func set(_ kind: _CodedValue.Kind, _ text: String = "") {
        value.kind = kind
        value.text = text
    }

    func addElement() -> _CodingPlace {
        let element = _CodedValue()
        value.elements.append(element)
        return child(element, _CodingKey(intValue: value.elements.count - 1))
    }

    func addMember(_ key: any CodingKey, named name: String, _ member: _CodedValue = _CodedValue()) -> _CodingPlace {
        value.members[name] = member
        return child(member, key)
    }
}

protocol Encoder: _CodingContainer {}

extension Encoder {
    var userInfo: [CodingUserInfoKey: Any] { _place.coder.userInfo }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        KeyedEncodingContainer<Key>(_place: _place)
    }

    func unkeyedContainer() -> any UnkeyedEncodingContainer {
        _place.set(.array)
        return _place
    }

    func singleValueContainer() -> any SingleValueEncodingContainer { _place }
}

protocol SingleValueEncodingContainer: _CodingContainer {}

extension SingleValueEncodingContainer {
    mutating func encodeNil() throws { _place.set(.null) }
    mutating func encode<T: Encodable>(_ value: T) throws { try value.encode(to: _place) }
}

protocol UnkeyedEncodingContainer: _CodingContainer {}

extension UnkeyedEncodingContainer {
    var count: Int { _place.value.elements.count }

    mutating func encodeNil() throws { _place.addElement().set(.null) }
    mutating func encode<T: Encodable>(_ value: T) throws { try value.encode(to: _place.addElement()) }

    mutating func encode<S: Sequence>(contentsOf sequence: S) throws where S.Element: Encodable {
        for element in sequence { try encode(element) }
    }

    mutating func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        superEncoder().container(keyedBy: type)
    }

    mutating func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer { superEncoder().unkeyedContainer() }
    mutating func superEncoder() -> any Encoder { _place.addElement() }
}

struct KeyedEncodingContainer<K: CodingKey>: _CodingContainer {
    typealias Key = K

    var _place: _CodingPlace

    func _name(of key: any CodingKey) -> String { _place.coder._keyConversion?(key.stringValue) ?? key.stringValue }
    func _add(_ key: any CodingKey) -> _CodingPlace { _place.addMember(key, named: _name(of: key)) }

    /// A nested container that is asked for again goes on from where it was.
    func _nested(_ key: K) -> any Encoder {
        _place.addMember(key, named: _name(of: key), _place.value.members[_name(of: key)] ?? _CodedValue())
    }

    mutating func encodeNil(forKey key: K) throws { _add(key).set(.null) }
    mutating func encode<T: Encodable>(_ value: T, forKey key: K) throws { try value.encode(to: _add(key)) }

    mutating func encodeIfPresent<T: Encodable>(_ value: T?, forKey key: K) throws {
        if let present = value { try encode(present, forKey: key) }
    }

    mutating func nestedContainer<NestedKey: CodingKey>(keyedBy type: NestedKey.Type, forKey key: K)
        -> KeyedEncodingContainer<NestedKey>
    {
        _nested(key).container(keyedBy: type)
    }

    mutating func nestedUnkeyedContainer(forKey key: K) -> any UnkeyedEncodingContainer {
        _nested(key).unkeyedContainer()
    }

    mutating func superEncoder() -> any Encoder { _add(_CodingKey.superclass) }
    mutating func superEncoder(forKey key: K) -> any Encoder { _add(key) }
}
