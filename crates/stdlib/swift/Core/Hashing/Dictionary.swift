// Dictionary: a set of keys, and an array with each one's value at the same position.

struct Dictionary<Key: Hashable, Value>: Collection, ExpressibleByDictionaryLiteral {
    typealias Element = (key: Key, value: Value)
    typealias Indices = DefaultIndices<[Key: Value]>
    typealias SubSequence = Slice<[Key: Value]>

    var _keys: Set<Key>
    var _values: [Value]
}

// MARK: Making

extension Dictionary {
    @_transparent init() { self.init(_keys: Set<Key>(), _values: Array<Value>()) }

    init(minimumCapacity: Int) {
        self.init()
        reserveCapacity(minimumCapacity)
    }

    init(dictionaryLiteral elements: (Key, Value)...) {
        self.init(minimumCapacity: elements.count)
        for pair in elements {
            _check(updateValue(pair.1, forKey: pair.0) == nil, "Dictionary literal contains duplicate keys")
        }
    }

    init<S: Sequence>(uniqueKeysWithValues keysAndValues: S) where S.Element == (Key, Value) {
        self.init(minimumCapacity: keysAndValues.underestimatedCount)
        for pair in keysAndValues {
            if updateValue(pair.1, forKey: pair.0) != nil { fatalError("Duplicate values for key: '\(pair.0)'") }
        }
    }

    init<S: Sequence>(
        _ keysAndValues: S, uniquingKeysWith combine: (Value, Value) throws -> Value
    ) rethrows where S.Element == (Key, Value) {
        self.init()
        try merge(keysAndValues, uniquingKeysWith: combine)
    }

    init<S: Sequence>(
        grouping values: S, by keyForValue: (S.Element) throws -> Key
    ) rethrows where Value == [S.Element] {
        self.init()
        for value in values {
            let key: Key = try keyForValue(value)
            self[key, default: Array<S.Element>()].append(value)
        }
    }
}

// MARK: By key

extension Dictionary {
    subscript(key: Key) -> Value? {
        get {
            let position: Int = _keys._position(of: key)
            return position < 0 ? .none : .some(_element(of: _values._buffer, at: position))
        }
        _take {
            let position: Int = _keys._position(of: key)
            if position < 0 { return .none }
            _values._makeUnique()
            return .some(_takeElement(of: _values._buffer, at: position))
        }
        set {
            if let value = newValue { _set(value, for: key) } else { removeValue(forKey: key) }
        }
    }

    subscript(key: Key, default defaultValue: @autoclosure () -> Value) -> Value {
        get {
            let position: Int = _keys._position(of: key)
            return position < 0 ? defaultValue() : _element(of: _values._buffer, at: position)
        }
        _address {
            let probe: _Probe = _keys._searchToInsert(key)
            var position: Int = probe._position
            if position < 0 {
                position = count
                _add(key, defaultValue(), probe)
            }
            _values._makeUnique()
            return UnsafeMutablePointer<Value>(_address: _address(of: _values._buffer, at: position))
        }
    }

    mutating func _add(_ key: Key, _ value: Value, _ probe: _Probe) {
        _keys._add(key, probe)
        _values.append(value)
    }

    mutating func _set(_ value: Value, for key: Key) {
        let probe: _Probe = _keys._searchToInsert(key)
        if probe._position < 0 { _add(key, value, probe) } else { _values[probe._position] = value }
    }

    @discardableResult mutating func updateValue(_ value: Value, forKey key: Key) -> Value? {
        let probe: _Probe = _keys._searchToInsert(key)
        if probe._position < 0 {
            _add(key, value, probe)
            return .none
        }
        let old: Value = _values[probe._position]
        _values[probe._position] = value
        return .some(old)
    }

    @discardableResult mutating func removeValue(forKey key: Key) -> Value? {
        if isEmpty { return .none }
        let probe: _Probe = _keys._search(key)
        if probe._position < 0 { return .none }
        _ = _keys._remove(probe)
        return .some(_values._swapRemove(at: probe._position))
    }

    func index(forKey key: Key) -> Index? {
        let position: Int = _keys._position(of: key)
        return position < 0 ? nil : Index(_position: position)
    }
}

// MARK: As a whole

extension Dictionary {
    var capacity: Int { _keys.capacity }

    mutating func reserveCapacity(_ minimumCapacity: Int) {
        if minimumCapacity <= capacity { return }
        _keys.reserveCapacity(minimumCapacity)
        _values.reserveCapacity(minimumCapacity)
    }

    mutating func removeAll(keepingCapacity keepCapacity: Bool = false) {
        _keys.removeAll(keepingCapacity: keepCapacity)
        _values.removeAll(keepingCapacity: keepCapacity)
    }

    func mapValues<T>(_ transform: (Value) throws -> T) rethrows -> [Key: T] {
        Dictionary<Key, T>(_keys: _keys, _values: try _values.map(transform))
    }

    func compactMapValues<T>(_ transform: (Value) throws -> T?) rethrows -> [Key: T] {
        var result: [Key: T] = Dictionary<Key, T>()
        for pair in self {
            if let value = try transform(pair.value) { result._set(value, for: pair.key) }
        }
        return result
    }

    func filter(_ isIncluded: ((key: Key, value: Value)) throws -> Bool) rethrows -> [Key: Value] {
        var result: [Key: Value] = Dictionary<Key, Value>()
        for pair in self {
            if try isIncluded(pair) { result._set(pair.value, for: pair.key) }
        }
        return result
    }

    mutating func _merge(_ key: Key, _ value: Value, _ combine: (Value, Value) throws -> Value) rethrows {
        let probe: _Probe = _keys._searchToInsert(key)
        if probe._position < 0 { return _add(key, value, probe) }
        let combined: Value = try combine(_values[probe._position], value)
        _values[probe._position] = combined
    }

    mutating func merge<S: Sequence>(
        _ other: S, uniquingKeysWith combine: (Value, Value) throws -> Value
    ) rethrows where S.Element == (Key, Value) {
        for pair in other { try _merge(pair.0, pair.1, combine) }
    }

    mutating func merge(_ other: [Key: Value], uniquingKeysWith combine: (Value, Value) throws -> Value) rethrows {
        for pair in other { try _merge(pair.key, pair.value, combine) }
    }

    func merging<S: Sequence>(
        _ other: S, uniquingKeysWith combine: (Value, Value) throws -> Value
    ) rethrows -> [Key: Value] where S.Element == (Key, Value) {
        var result: [Key: Value] = self
        try result.merge(other, uniquingKeysWith: combine)
        return result
    }

    func merging(
        _ other: [Key: Value], uniquingKeysWith combine: (Value, Value) throws -> Value
    ) rethrows -> [Key: Value] {
        var result: [Key: Value] = self
        try result.merge(other, uniquingKeysWith: combine)
        return result
    }
}

extension Dictionary: Equatable where Value: Equatable {
    static func == (lhs: [Key: Value], rhs: [Key: Value]) -> Bool {
        if lhs.count != rhs.count { return false }
        for pair in lhs {
            guard let value = rhs[pair.key], value == pair.value else { return false }
        }
        return true
    }
}

extension Dictionary: Hashable where Value: Hashable {
    /// A sum, so that the order does not matter.
    func hash(into hasher: inout Hasher) {
        var sum: Int = 0
        for pair in self {
            var entry: Hasher = Hasher()
            entry.combine(pair.key)
            entry.combine(pair.value)
            sum &+= entry.finalize()
        }
        hasher.combine(sum)
    }
}

// MARK: Collection

extension Dictionary {
    struct Index: Comparable, Hashable {
        let _position: Int

        static func == (lhs: Index, rhs: Index) -> Bool { lhs._position == rhs._position }
        static func < (lhs: Index, rhs: Index) -> Bool { lhs._position < rhs._position }
        func hash(into hasher: inout Hasher) { hasher.combine(_position) }
    }

    struct Iterator: IteratorProtocol {
        typealias Element = (key: Key, value: Value)

        var _keys: IndexingIterator<[Key]>
        let _values: [Value]

        mutating func next() -> (key: Key, value: Value)? {
            let position: Int = _keys._position
            guard let key = _keys.next() else { return nil }
            return (key: key, value: _element(of: _values._buffer, at: position))
        }
    }

    @_transparent func makeIterator() -> Iterator { Iterator(_keys: _keys._members.makeIterator(), _values: _values) }

    @_transparent var count: Int { _keys.count }
    @_transparent var isEmpty: Bool { _keys.isEmpty }
    var startIndex: Index { Index(_position: 0) }
    var endIndex: Index { Index(_position: count) }
    func index(after i: Index) -> Index { Index(_position: i._position + 1) }
    func distance(from start: Index, to end: Index) -> Int { end._position - start._position }

    func index(_ i: Index, offsetBy distance: Int) -> Index {
        _check(distance >= 0, "Only BidirectionalCollections can be advanced by a negative amount")
        return Index(_position: i._position + distance)
    }

    func _position(of index: Index) -> Int {
        _check(index._position < count, "Attempting to access Dictionary elements using an invalid index")
        return index._position
    }

    subscript(index: Index) -> (key: Key, value: Value) {
        let position: Int = _position(of: index)
        return (key: _keys._members[position], value: _values[position])
    }

    @discardableResult mutating func remove(at index: Index) -> (key: Key, value: Value) {
        let probe: _Probe = _keys._probe(at: _position(of: index))
        return (key: _keys._remove(probe), value: _values._swapRemove(at: probe._position))
    }

    mutating func popFirst() -> (key: Key, value: Value)? { isEmpty ? nil : remove(at: startIndex) }
}

// MARK: Keys and values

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

    struct Keys: Collection, Equatable {
        typealias Element = Key
        typealias Index = Dictionary<Key, Value>.Index
        typealias Iterator = Set<Key>.Iterator

        let _dictionary: [Key: Value]

        func makeIterator() -> Set<Key>.Iterator { _dictionary._keys.makeIterator() }
        func _makeArray() -> [Key] { _dictionary._keys._members }

        var count: Int { _dictionary.count }
        var startIndex: Index { _dictionary.startIndex }
        var endIndex: Index { _dictionary.endIndex }
        func index(after i: Index) -> Index { _dictionary.index(after: i) }
        func index(_ i: Index, offsetBy distance: Int) -> Index { _dictionary.index(i, offsetBy: distance) }
        subscript(index: Index) -> Key { _dictionary[index].key }

        func contains(_ key: Key) -> Bool { _dictionary._keys.contains(key) }
        func firstIndex(of key: Key) -> Index? { _dictionary.index(forKey: key) }
        static func == (lhs: Keys, rhs: Keys) -> Bool { lhs._dictionary._keys == rhs._dictionary._keys }
    }

    struct Values: MutableCollection {
        typealias Element = Value
        typealias Index = Dictionary<Key, Value>.Index
        typealias Iterator = IndexingIterator<[Value]>

        var _dictionary: [Key: Value]

        func makeIterator() -> IndexingIterator<[Value]> { _dictionary._values.makeIterator() }
        func _makeArray() -> [Value] { _dictionary._values }

        var count: Int { _dictionary.count }
        var startIndex: Index { _dictionary.startIndex }
        var endIndex: Index { _dictionary.endIndex }
        func index(after i: Index) -> Index { _dictionary.index(after: i) }
        func index(_ i: Index, offsetBy distance: Int) -> Index { _dictionary.index(i, offsetBy: distance) }

        subscript(index: Index) -> Value {
            get { _dictionary._values[_dictionary._position(of: index)] }
            _address {
                let position: Int = _dictionary._position(of: index)
                return UnsafeMutablePointer<Value>(_address: _addressOf(&_dictionary._values[position]))
            }
        }
    }
}

typealias DictionaryIndex<Key: Hashable, Value> = Dictionary<Key, Value>.Index
typealias DictionaryIterator<Key: Hashable, Value> = Dictionary<Key, Value>.Iterator

// MARK: For the compiler

func _dictionaryConvert<K: Hashable, V, L: Hashable, W>(_ source: [K: V]) -> [L: W] {
    var result: [L: W] = Dictionary<L, W>(minimumCapacity: source.count)
    for pair in source { result._set(pair.value as! W, for: pair.key as! L) }
    return result
}

func _dictionaryCast<K: Hashable, V, L: Hashable, W>(_ source: [K: V]) -> [L: W]? {
    var result: [L: W] = Dictionary<L, W>(minimumCapacity: source.count)
    for pair in source {
        guard let key = pair.key as? L, let value = pair.value as? W else { return nil }
        result._set(value, for: key)
    }
    return result
}
