// A hashable value of any type.

protocol _HashableBox {
    var _base: Any { get }
    func _isEqual(to other: any _HashableBox) -> Bool
    func _hash(into hasher: inout Hasher)
}

struct _ConcreteHashableBox<Base: Hashable>: _HashableBox {
    let _value: Base

    var _base: Any { _value }
    func _hash(into hasher: inout Hasher) { _value.hash(into: &hasher) }

    func _isEqual(to other: any _HashableBox) -> Bool {
        if let same = other as? _ConcreteHashableBox<Base> { return _value == same._value }
        // An object may have been boxed as another class of its family.
        if _isClass(Base.self) {
            if let object = other._base as? Base { return _value == object }
        }
        return false
    }
}

/// A number. As in Swift, those of different types are equal if their values are.
struct _NumberBox: _HashableBox {
    let _base: Any
    /// -1 or 1 for a whole number, whose magnitude is then the payload; otherwise 0, with a `Double`'s bits.
    let _sign: Int
    let _payload: UInt64

    init<T>(_integer value: T) {
        let word: UInt64 = _convert(value)
        let isNegative: Bool = _isSigned(T.self) && word &>> 63 != 0
        _base = value
        _sign = isNegative ? -1 : 1
        _payload = isNegative ? 0 &- word : word
    }

    init<T>(_float value: T) {
        let number: Double = _convert(value)
        let whole: UInt64? = UInt64(exactly: number.magnitude)
        _base = value
        _sign = whole == nil ? 0 : number < 0 ? -1 : 1
        _payload = whole ?? number.bitPattern
    }

    func _hash(into hasher: inout Hasher) { hasher._combine(word: _payload) }

    func _isEqual(to other: any _HashableBox) -> Bool {
        guard let number = other as? _NumberBox, _sign == number._sign && _payload == number._payload else {
            return false
        }
        return _sign != 0 || !Double(bitPattern: _payload).isNaN
    }
}

struct AnyHashable: Hashable {
    let _box: any _HashableBox

    init<H: Hashable>(_ base: H) {
        if _isSameType(H.self, AnyHashable.self) {
            _box = (_same(base) as AnyHashable)._box
        } else if _isPrimitiveInteger(H.self) {
            _box = _NumberBox(_integer: base)
        } else if _isPrimitiveFloat(H.self) {
            _box = _NumberBox(_float: base)
        } else {
            _box = _ConcreteHashableBox<H>(_value: base)
        }
    }

    var base: Any { _box._base }

    static func == (lhs: AnyHashable, rhs: AnyHashable) -> Bool { lhs._box._isEqual(to: rhs._box) }
    func hash(into hasher: inout Hasher) { _box._hash(into: &hasher) }
}

func _makeAnyHashable<T: Hashable>(_ value: T) -> AnyHashable { AnyHashable(value) }
func _anyHashableBase(_ value: AnyHashable) -> Any { value.base }
