enum Optional<Wrapped>: ExpressibleByNilLiteral {
    case none
    case some(Wrapped)

    @_transparent init(nilLiteral: ()) { self = .none }
    @_transparent init(_ value: Wrapped) { self = .some(value) }

    func map<U>(_ transform: (Wrapped) throws -> U) rethrows -> U? {
        guard let value = self else { return .none }
        return .some(try transform(value))
    }

    func flatMap<U>(_ transform: (Wrapped) throws -> U?) rethrows -> U? {
        guard let value = self else { return .none }
        return try transform(value)
    }

    mutating func take() -> Wrapped? {
        let value: Wrapped? = self
        self = .none
        return value
    }

    var unsafelyUnwrapped: Wrapped { self! }
}

/// The type of `nil` in a comparison, which needs no `Equatable`.
struct _Nil: ExpressibleByNilLiteral {
    @_transparent init(nilLiteral: ()) {}
}

extension Optional {
    @_transparent static func == (lhs: Wrapped?, rhs: _Nil) -> Bool { _caseIndex(lhs) == 0 }
    @_transparent static func != (lhs: Wrapped?, rhs: _Nil) -> Bool { _caseIndex(lhs) != 0 }
    @_transparent static func == (lhs: _Nil, rhs: Wrapped?) -> Bool { _caseIndex(rhs) == 0 }
    @_transparent static func != (lhs: _Nil, rhs: Wrapped?) -> Bool { _caseIndex(rhs) != 0 }
    @_transparent static func ~= (lhs: _Nil, rhs: Wrapped?) -> Bool { _caseIndex(rhs) == 0 }
}

extension Optional: Equatable where Wrapped: Equatable {
    static func == (lhs: Wrapped?, rhs: Wrapped?) -> Bool {
        if let left = lhs, let right = rhs { return left == right }
        return _caseIndex(lhs) == _caseIndex(rhs)
    }
}

extension Optional: Hashable where Wrapped: Hashable {
    func hash(into hasher: inout Hasher) {
        hasher.combine(_caseIndex(self))
        if let value = self { value.hash(into: &hasher) }
    }
}

@_builtin("coalesce") func ?? <T>(optional: T?, defaultValue: @autoclosure () throws -> T) rethrows -> T
@_builtin("coalesce") func ?? <T>(optional: T?, defaultValue: @autoclosure () throws -> T?) rethrows -> T?
