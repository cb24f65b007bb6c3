// The identity of objects and of types.

struct ObjectIdentifier: Hashable, Comparable {
    let _value: UInt

    @_transparent init<T: AnyObject>(_ object: T) {
        _observeCount(of: T.self)
        _value = _bits(object)
    }

    @_disfavoredOverload init(_ object: AnyObject) {
        _observeCount(of: AnyObject.self)
        _value = _bits(object)
    }

    init(_ type: Any.Type) { _value = _bits(type) }

    static func == (lhs: ObjectIdentifier, rhs: ObjectIdentifier) -> Bool { lhs._value == rhs._value }
    static func < (lhs: ObjectIdentifier, rhs: ObjectIdentifier) -> Bool { lhs._value < rhs._value }
    func hash(into hasher: inout Hasher) { _value.hash(into: &hasher) }
}

extension UInt {
    init(bitPattern identifier: ObjectIdentifier) { self = identifier._value }
}

extension Int {
    init(bitPattern identifier: ObjectIdentifier) { self = _convert(identifier._value) }
}

/// The word that identifies an object or a type, or zero for none.
@_transparent func _identity<T>(_ value: T?) -> UInt {
    guard let present = value else { return 0 }
    return _bits(present)
}

@_transparent func === (lhs: AnyObject?, rhs: AnyObject?) -> Bool { _identity(lhs) == _identity(rhs) }
@_transparent func !== (lhs: AnyObject?, rhs: AnyObject?) -> Bool { _identity(lhs) != _identity(rhs) }

func == (lhs: Any.Type?, rhs: Any.Type?) -> Bool {
    _caseIndex(lhs) == _caseIndex(rhs) && _identity(lhs) == _identity(rhs)
}

func != (lhs: Any.Type?, rhs: Any.Type?) -> Bool { !(lhs == rhs) }
