@_primitive("bool") struct Bool: ExpressibleByBooleanLiteral, Hashable {
    typealias BooleanLiteralType = Bool

    @_builtin("identity") init(booleanLiteral value: Bool)
    @_builtin("identity") init(_ value: Bool)
    @_transparent init() { self = false }

    @_builtin("not") static prefix func ! (value: Bool) -> Bool
    @_builtin("and_then") static func && (lhs: Bool, rhs: @autoclosure () throws -> Bool) rethrows -> Bool
    @_builtin("or_else") static func || (lhs: Bool, rhs: @autoclosure () throws -> Bool) rethrows -> Bool
    @_builtin("equal") static func == (lhs: Bool, rhs: Bool) -> Bool
    @_builtin("not_equal") static func != (lhs: Bool, rhs: Bool) -> Bool

    @_transparent mutating func toggle() { self = !self }

    func hash(into hasher: inout Hasher) { hasher._combine(word: _convert(self)) }
}
