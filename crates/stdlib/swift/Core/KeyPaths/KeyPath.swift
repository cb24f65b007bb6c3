// Key paths: a getter and perhaps a setter, known by the path's spelling.

class AnyKeyPath: Hashable {
    let _root: Any.Type
    /// The steps that follow the root, as in `.items[0]`.
    let _name: String

    init(_root root: Any.Type, name: String) {
        _root = root
        _name = name
    }

    class var rootType: Any.Type { _unreachable() }
    class var valueType: Any.Type { _unreachable() }

    /// Nil if the value is not of the root type.
    func _read(fromAny root: Any) -> Any? { nil }

    static func == (lhs: AnyKeyPath, rhs: AnyKeyPath) -> Bool { lhs._root == rhs._root && lhs._name == rhs._name }
    final func hash(into hasher: inout Hasher) { hasher.combine(_name) }
}

extension AnyKeyPath: CustomDebugStringConvertible {
    var debugDescription: String { "\\\(_root)\(_name)" }
}

class PartialKeyPath<Root>: AnyKeyPath {
    func _read(from root: Root) -> Any { _unreachable() }

    override func _read(fromAny root: Any) -> Any? {
        guard let typed = root as? Root else { return nil }
        return .some(_read(from: typed))
    }
}

class KeyPath<Root, Value>: PartialKeyPath<Root> {
    let _get: (Root) -> Value

    init(_name name: String, get: @escaping (Root) -> Value) {
        _get = get
        super.init(_root: Root.self, name: name)
    }

    override class var rootType: Any.Type { Root.self }
    override class var valueType: Any.Type { Value.self }
    override func _read(from root: Root) -> Any { _get(root) }

    final func _getter<Next>(followedBy next: KeyPath<Value, Next>) -> (Root) -> Next {
        { (root: Root) -> Next in next._get(self._get(root)) }
    }

    final func appending<Next>(path: KeyPath<Value, Next>) -> KeyPath<Root, Next> {
        _keyPath(_name + path._name, _getter(followedBy: path))
    }

    final func appending<Next>(path: ReferenceWritableKeyPath<Value, Next>) -> ReferenceWritableKeyPath<Root, Next> {
        _referenceKeyPath(_name + path._name, _getter(followedBy: path)) { (root: inout Root, value: Next) in
            path._write(value, through: self._get(root))
        }
    }
}

class WritableKeyPath<Root, Value>: KeyPath<Root, Value> {
    let _set: (inout Root, Value) -> Void

    init(_name name: String, get: @escaping (Root) -> Value, set: @escaping (inout Root, Value) -> Void) {
        _set = set
        super.init(_name: name, get: get)
    }

    final func _setter<Next>(followedBy next: WritableKeyPath<Value, Next>) -> (inout Root, Next) -> Void {
        { (root: inout Root, value: Next) in
            var part: Value = self._get(root)
            next._set(&part, value)
            self._set(&root, part)
        }
    }

    final func appending<Next>(path: WritableKeyPath<Value, Next>) -> WritableKeyPath<Root, Next> {
        _writableKeyPath(_name + path._name, _getter(followedBy: path), _setter(followedBy: path))
    }
}

final class ReferenceWritableKeyPath<Root, Value>: WritableKeyPath<Root, Value> {
    /// The path goes through an object, so a copy of the root will do.
    func _write(_ value: Value, through root: Root) {
        var copy: Root = root
        _set(&copy, value)
    }

    func appending<Next>(path: WritableKeyPath<Value, Next>) -> ReferenceWritableKeyPath<Root, Next> {
        _referenceKeyPath(_name + path._name, _getter(followedBy: path), _setter(followedBy: path))
    }
}

func _keyPath<R, V>(_ name: String, _ get: @escaping (R) -> V) -> KeyPath<R, V> { KeyPath<R, V>(_name: name, get: get) }

func _writableKeyPath<R, V>(
    _ name: String, _ get: @escaping (R) -> V, _ set: @escaping (inout R, V) -> Void
) -> WritableKeyPath<R, V> {
    WritableKeyPath<R, V>(_name: name, get: get, set: set)
}

func _referenceKeyPath<R, V>(
    _ name: String, _ get: @escaping (R) -> V, _ set: @escaping (inout R, V) -> Void
) -> ReferenceWritableKeyPath<R, V> {
    ReferenceWritableKeyPath<R, V>(_name: name, get: get, set: set)
}

extension _Anything {
    subscript(keyPath path: AnyKeyPath) -> Any? { path._read(fromAny: self) }
    subscript(keyPath path: PartialKeyPath<Self>) -> Any { path._read(from: self) }
    subscript<Value>(keyPath path: KeyPath<Self, Value>) -> Value { path._get(self) }

    subscript<Value>(keyPath path: WritableKeyPath<Self, Value>) -> Value {
        get { path._get(self) }
        set { path._set(&self, newValue) }
    }

    subscript<Value>(keyPath path: ReferenceWritableKeyPath<Self, Value>) -> Value {
        get { path._get(self) }
        nonmutating set { path._write(newValue, through: self) }
    }
}
