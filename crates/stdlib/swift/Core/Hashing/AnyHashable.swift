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

/// A collection. As in Swift, those of one kind are equal if their elements are as `AnyHashable`s.
struct _CollectionHashableBox<Erased: Hashable>: _HashableBox {
    let _base: Any
    let _erased: Erased

    func _hash(into hasher: inout Hasher) { _erased.hash(into: &hasher) }

    func _isEqual(to other: any _HashableBox) -> Bool {
        guard let same = other as? _CollectionHashableBox<Erased> else { return false }
        return _erased == same._erased
    }
}

/// A type whose values may equal those of another.
protocol _SelfBoxing {
    var _hashableBox: any _HashableBox { get }
}

extension Array: _SelfBoxing where Element: Hashable {
    var _hashableBox: any _HashableBox {
        _CollectionHashableBox(_base: self, _erased: map { (element: Element) in AnyHashable(element) })
    }
}

extension Set: _SelfBoxing {
    var _hashableBox: any _HashableBox {
        let erased = Set<AnyHashable>(map { (element: Element) in AnyHashable(element) })
        return _CollectionHashableBox(_base: self, _erased: erased)
    }
}

extension Dictionary: _SelfBoxing where Value: Hashable {
    var _hashableBox: any _HashableBox {
        var erased: [AnyHashable: AnyHashable] = [:]
        for pair in self { erased._set(AnyHashable(pair.value), for: AnyHashable(pair.key)) }
        return _CollectionHashableBox(_base: self, _erased: erased)
    }
}

extension Optional: _SelfBoxing where Wrapped: Hashable {
    var _hashableBox: any _HashableBox {
        guard let value = self else { return _ConcreteHashableBox<Wrapped?>(_value: self) }
        return AnyHashable(value)._box
    }
}

func _getHashableBox<T: _SelfBoxing>(_ value: T, _ box: inout (any _HashableBox)?) { box = value._hashableBox }

struct AnyHashable: Hashable {
    let _box: any _HashableBox

    init<H: Hashable>(_ base: H) {
        if _isSameType(H.self, AnyHashable.self) {
            _box = (_same(base) as AnyHashable)._box
        } else if _isPrimitiveInteger(H.self) {
            _box = _NumberBox(_integer: base)
        } else if _isPrimitiveFloat(H.self) {
            _box = _NumberBox(_float: base)
        } else if H.self is any _SelfBoxing.Type {
            var box: (any _HashableBox)? = nil
            _callUnchecked("_getHashableBox", base, &box)
            _box = box!
        } else {
            _box = _ConcreteHashableBox<H>(_value: base)
        }
    }

    var base: Any { _box._base }

    static func == (lhs: AnyHashable, rhs: AnyHashable) -> Bool { lhs._box._isEqual(to: rhs._box) }
    func hash(into hasher: inout Hasher) { _box._hash(into: &hasher) }
}

// A member that is given as its own type comes back as that type.
extension Set where Element == AnyHashable {
    @discardableResult
    mutating func insert<Member: Hashable>(_ newMember: Member) -> (inserted: Bool, memberAfterInsert: Member) {
        let (inserted, member): (Bool, AnyHashable) = insert(AnyHashable(newMember))
        return (inserted: inserted, memberAfterInsert: member.base as? Member ?? newMember)
    }

    @discardableResult mutating func update<Member: Hashable>(with newMember: Member) -> Member? {
        guard let old = update(with: AnyHashable(newMember)) else { return nil }
        return old.base as? Member ?? newMember
    }

    @discardableResult mutating func remove<Member: Hashable>(_ member: Member) -> Member? {
        guard let old = remove(AnyHashable(member)) else { return nil }
        return old.base as? Member ?? member
    }
}

func _makeAnyHashable<T: Hashable>(_ value: T) -> AnyHashable { AnyHashable(value) }
func _anyHashableBase(_ value: AnyHashable) -> Any { value.base }
