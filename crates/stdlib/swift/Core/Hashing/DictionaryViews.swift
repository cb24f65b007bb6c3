// A dictionary's keys and its values, as collections.

extension Dictionary {
    @_transparent var keys: Keys { Keys(_dictionary: self) }

    var values: Values {
        get { Values(_dictionary: self) }
        _take {
            let taken: Values = Values(_dictionary: self)
            self = Dictionary<Key, Value>()
            return taken
        }
        set { self = newValue._dictionary }
    }

    struct Keys: _Table, Equatable {
        typealias Element = Key
        typealias Index = Dictionary<Key, Value>.Index
        typealias Iterator = Set<Key>.Iterator

        let _dictionary: [Key: Value]

        func makeIterator() -> Set<Key>.Iterator { _dictionary._keys.makeIterator() }
        func _makeArray() -> [Key] { _dictionary._keys._members }

        var count: Int { _dictionary.count }
        subscript(index: Index) -> Key { _dictionary[index].key }

        func contains(_ key: Key) -> Bool { _dictionary._keys.contains(key) }
        func _containsWithoutScanning(_ key: Key) -> Bool? { contains(key) }
        func firstIndex(of key: Key) -> Index? { _dictionary.index(forKey: key) }
        static func == (lhs: Keys, rhs: Keys) -> Bool { lhs._dictionary._keys == rhs._dictionary._keys }
    }

    struct Values: _Table, MutableCollection {
        typealias Element = Value
        typealias Index = Dictionary<Key, Value>.Index
        typealias Iterator = IndexingIterator<[Value]>

        var _dictionary: [Key: Value]

        func makeIterator() -> IndexingIterator<[Value]> { _dictionary._values.makeIterator() }
        func _makeArray() -> [Value] { _dictionary._values }

        var count: Int { _dictionary.count }

        subscript(index: Index) -> Value {
            get { _dictionary._values[_dictionary._checked(index)] }
            _address {
                let position: Int = _dictionary._checked(index)
                return UnsafeMutablePointer<Value>(_address: _addressOf(&_dictionary._values[position]))
            }
        }
    }
}
