// The protocols that integers and floating point share.

protocol AdditiveArithmetic: Equatable {
    static var zero: Self { get }
    static func + (lhs: Self, rhs: Self) -> Self
    static func += (lhs: inout Self, rhs: Self)
    static func - (lhs: Self, rhs: Self) -> Self
    static func -= (lhs: inout Self, rhs: Self)
}

extension AdditiveArithmetic {
    static func += (lhs: inout Self, rhs: Self) { lhs = lhs + rhs }
    static func -= (lhs: inout Self, rhs: Self) { lhs = lhs - rhs }
    @_transparent static prefix func + (value: Self) -> Self { value }
}

extension AdditiveArithmetic where Self: ExpressibleByIntegerLiteral {
    @_transparent static var zero: Self { 0 }
}

protocol Numeric: AdditiveArithmetic, ExpressibleByIntegerLiteral {
    associatedtype Magnitude: Comparable, Numeric
    init?<T: BinaryInteger>(exactly source: T)
    var magnitude: Magnitude { get }
    static func * (lhs: Self, rhs: Self) -> Self
    static func *= (lhs: inout Self, rhs: Self)
}

protocol SignedNumeric: Numeric {
    static prefix func - (operand: Self) -> Self
    mutating func negate()
}

extension SignedNumeric {
    static prefix func - (operand: Self) -> Self {
        var result: Self = operand
        result.negate()
        return result
    }

    mutating func negate() { self = 0 - self }
}

@_transparent func abs<T: SignedNumeric & Comparable>(_ x: T) -> T {
    if _isSameType(T.self, T.Magnitude.self) { return _same(x.magnitude) }
    return x < 0 ? -x : x
}

protocol Strideable<Stride>: Comparable {
    associatedtype Stride: SignedNumeric, Comparable
    func distance(to other: Self) -> Stride
    func advanced(by n: Stride) -> Self
    /// The value after `current`, which is number `count` in a stride from `start`.
    static func _step(after current: Self, count: Int, from start: Self, by stride: Stride) -> Self
}

extension Strideable {
    static func == (lhs: Self, rhs: Self) -> Bool { lhs.distance(to: rhs) == 0 }
    static func < (lhs: Self, rhs: Self) -> Bool { lhs.distance(to: rhs) > 0 }

    static func _step(after current: Self, count: Int, from start: Self, by stride: Stride) -> Self {
        if _isPrimitiveFloat(Stride.self) {
            // Counted from the start, so that rounding errors do not add up.
            return start.advanced(by: (_convert(count) as Stride) * stride)
        } else {
            return current.advanced(by: stride)
        }
    }
}

/// The machine's integers and floating-point numbers, for the instructions that both have.
protocol _PrimitiveNumber: Numeric {}

extension _PrimitiveNumber {
    @_builtin("identity") init(integerLiteral value: Self)

    @_builtin("add") static func + (lhs: Self, rhs: Self) -> Self
    @_builtin("subtract") static func - (lhs: Self, rhs: Self) -> Self
    @_builtin("multiply") static func * (lhs: Self, rhs: Self) -> Self
    @_builtin("divide") static func / (lhs: Self, rhs: Self) -> Self

    @_builtin("add_assign") static func += (lhs: inout Self, rhs: Self)
    @_builtin("subtract_assign") static func -= (lhs: inout Self, rhs: Self)
    @_builtin("multiply_assign") static func *= (lhs: inout Self, rhs: Self)
    @_builtin("divide_assign") static func /= (lhs: inout Self, rhs: Self)
}
