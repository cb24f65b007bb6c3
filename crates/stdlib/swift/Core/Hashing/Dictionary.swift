// Dictionary: a set of keys, and an array with each one's value at the same position.

struct Dictionary<Key: Hashable, Value>: _Table, ExpressibleByDictionaryLiteral {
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
            // Until `set` comes, the count of the values says where the gap is, which saves it a second search.
            _setCount(of: _values._buffer, to: position)
            return .some(_takeElement(of: _values._buffer, at: position))
        }
        set {
            let gap: Int = _values.count
            if gap != count {
                _setCount(of: _values._buffer, to: count)
                if let value = newValue { return _initializeElement(of: _values._buffer, at: gap, value) }
            }
            if let value = newValue { _set(value, for: key) } else { removeValue(forKey: key) }
        }
    }

    subscript(key: Key, default defaultValue: @autoclosure () -> Value) -> Value {
        get {
            let position: Int = _keys._position(of: key)
            return position < 0 ? defaultValue() : _element(of: _values._buffer, at: position)
        }
        _address {
            let probe: _Probe = _keys._search(key)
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
        _values._appendToTable(value)
    }

    mutating func _set(_ value: Value, for key: Key) {
        let probe: _Probe = _keys._search(key)
        if probe._position < 0 { _add(key, value, probe) } else { _values[probe._position] = value }
    }

    @discardableResult mutating func updateValue(_ value: Value, forKey key: Key) -> Value? {
        let probe: _Probe = _keys._search(key)
        if probe._position < 0 {
            _add(key, value, probe)
            return .none
        }
        let old: Value = _values[probe._position]
        _values[probe._position] = value
        return .some(old)
    }

    @discardableResult mutating func removeValue(forKey key: Key) -> Value? {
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
        _values._reserveExactly(minimumCapacity)
    }

    mutating func removeAll(keepingCapacity keepCapacity: Bool = false) {
        _keys.removeAll(keepingCapacity: keepCapacity)
        _values.removeAll(keepingCapacity: keepCapacity)
    }

    func mapValues<T>(_ transform: (Value) throws -> T) rethrows -> [Key: T] {
        Dictionary<Key, T>(_keys: _keys, _values: try _values.map(transform))
    }

    func compactMapValues<T>(_ transform: (Value) throws -> T?) rethrows -> [Key: T] {
        try _compactMapPairs { (pair: Element) throws -> T? in try transform(pair.value) }
    }

    func filter(_ isIncluded: ((key: Key, value: Value)) throws -> Bool) rethrows -> [Key: Value] {
        try _compactMapPairs { (pair: Element) throws -> Value? in try isIncluded(pair) ? .some(pair.value) : .none }
    }

    func _compactMapPairs<T>(_ transform: (Element) throws -> T?) rethrows -> [Key: T] {
        var keys: [Key] = Array<Key>()
        var values: [T] = Array<T>()
        for pair in self {
            guard let value = try transform(pair) else { continue }
            keys._appendToTable(pair.key)
            values._appendToTable(value)
        }
        return Dictionary<Key, T>(_keys: Set<Key>(_distinct: keys), _values: values)
    }

    mutating func _merge(_ key: Key, _ value: Value, _ combine: (Value, Value) throws -> Value) rethrows {
        let probe: _Probe = _keys._search(key)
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
        if lhs._values._isIdentical(to: rhs._values) && lhs._keys._members._isIdentical(to: rhs._keys._members) {
            return true
        }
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
    struct Index: _TableIndex {
        let _position: Int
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

    func _checked(_ index: Index) -> Int {
        _check(index._position < count, "Attempting to access Dictionary elements using an invalid index")
        return index._position
    }

    subscript(index: Index) -> (key: Key, value: Value) {
        let position: Int = _checked(index)
        return (key: _keys._members[position], value: _values[position])
    }

    @discardableResult mutating func remove(at index: Index) -> (key: Key, value: Value) {
        let probe: _Probe = _keys._probe(at: _checked(index))
        return (key: _keys._remove(probe), value: _values._swapRemove(at: probe._position))
    }

    mutating func popFirst() -> (key: Key, value: Value)? { isEmpty ? nil : remove(at: startIndex) }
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
