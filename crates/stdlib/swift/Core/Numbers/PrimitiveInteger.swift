// The machine's integers: every operation once, for all ten types.

protocol _PrimitiveInteger: _PrimitiveNumber, FixedWidthInteger {
    associatedtype IntegerLiteralType = Self
    associatedtype Stride = Int
    associatedtype Words = _SingleWord<Self>.Words
}

// MARK: Single instructions

extension _PrimitiveInteger {
    @_builtin("convert") init(_truncatingBits bits: UInt)

    @_builtin("remainder") static func % (lhs: Self, rhs: Self) -> Self
    @_builtin("wrapping_add") static func &+ (lhs: Self, rhs: Self) -> Self
    @_builtin("wrapping_subtract") static func &- (lhs: Self, rhs: Self) -> Self
    @_builtin("wrapping_multiply") static func &* (lhs: Self, rhs: Self) -> Self
    @_builtin("and") static func & (lhs: Self, rhs: Self) -> Self
    @_builtin("or") static func | (lhs: Self, rhs: Self) -> Self
    @_builtin("xor") static func ^ (lhs: Self, rhs: Self) -> Self
    @_builtin("shift_left") static func &<< (lhs: Self, rhs: Self) -> Self
    @_builtin("shift_right") static func &>> (lhs: Self, rhs: Self) -> Self
    @_builtin("not") static prefix func ~ (value: Self) -> Self

    @_builtin("remainder_assign") static func %= (lhs: inout Self, rhs: Self)
    @_builtin("wrapping_add_assign") static func &+= (lhs: inout Self, rhs: Self)
    @_builtin("wrapping_subtract_assign") static func &-= (lhs: inout Self, rhs: Self)
    @_builtin("wrapping_multiply_assign") static func &*= (lhs: inout Self, rhs: Self)
    @_builtin("and_assign") static func &= (lhs: inout Self, rhs: Self)
    @_builtin("or_assign") static func |= (lhs: inout Self, rhs: Self)
    @_builtin("xor_assign") static func ^= (lhs: inout Self, rhs: Self)
    @_builtin("shift_left_assign") static func &<<= (lhs: inout Self, rhs: Self)
    @_builtin("shift_right_assign") static func &>>= (lhs: inout Self, rhs: Self)

    @_builtin("equal") static func == (lhs: Self, rhs: Self) -> Bool
    @_builtin("not_equal") static func != (lhs: Self, rhs: Self) -> Bool
    @_builtin("less") static func < (lhs: Self, rhs: Self) -> Bool
    @_builtin("less_or_equal") static func <= (lhs: Self, rhs: Self) -> Bool
    @_builtin("greater") static func > (lhs: Self, rhs: Self) -> Bool
    @_builtin("greater_or_equal") static func >= (lhs: Self, rhs: Self) -> Bool

    @_builtin("unchecked_add") func _uncheckedAdding(_ other: Self) -> Self
    @_builtin("unchecked_subtract") func _uncheckedSubtracting(_ other: Self) -> Self
    @_builtin("add_overflows") func _addOverflows(_ other: Self) -> Bool
    @_builtin("subtract_overflows") func _subtractOverflows(_ other: Self) -> Bool
    @_builtin("multiply_overflows") func _multiplyOverflows(_ other: Self) -> Bool
    @_builtin("multiply_high") func _multipliedHigh(_ other: Self) -> Self
    @_builtin("count_ones") func _countOnes() -> Self
    @_builtin("leading_zeros") func _leadingZeros() -> Self
    @_builtin("trailing_zeros") func _trailingZeros() -> Self
    @_builtin("byte_swap") func _byteSwap() -> Self
}

// MARK: Bits

extension _PrimitiveInteger {
    @_transparent init<T: BinaryInteger>(truncatingIfNeeded source: T) {
        if _isPrimitiveInteger(T.self) { self = _convert(source) } else { self = _convert(source._lowWord) }
    }

    @_transparent var _lowWord: UInt { _convert(self) }
    var words: _SingleWord<Self>.Words { _SingleWord<Self>.Words(_value: self) }
    @_transparent var nonzeroBitCount: Int { _convert(_countOnes()) }
    @_transparent var leadingZeroBitCount: Int { _convert(_leadingZeros()) }
    @_transparent var trailingZeroBitCount: Int { _convert(_trailingZeros()) }
    @_transparent var byteSwapped: Self { _byteSwap() }

    @_transparent func hash(into hasher: inout Hasher) { hasher._combine(word: _convert(self)) }
}

/// Holds the `words` of a primitive integer, under the name that Swift prints.
enum _SingleWord<Value: _PrimitiveInteger> {
    struct Words: RandomAccessCollection {
        typealias Element = UInt
        typealias Index = Int
        typealias Indices = Range<Int>

        let _value: Value

        var startIndex: Int { 0 }
        var endIndex: Int { 1 }

        subscript(position: Int) -> UInt {
            _checkIndex(position, 1)
            return _value._lowWord
        }
    }
}

// MARK: Arithmetic

extension _PrimitiveInteger {
    @_transparent func addingReportingOverflow(_ rhs: Self) -> (partialValue: Self, overflow: Bool) {
        (partialValue: self &+ rhs, overflow: _addOverflows(rhs))
    }

    @_transparent func subtractingReportingOverflow(_ rhs: Self) -> (partialValue: Self, overflow: Bool) {
        (partialValue: self &- rhs, overflow: _subtractOverflows(rhs))
    }

    @_transparent func multipliedReportingOverflow(by rhs: Self) -> (partialValue: Self, overflow: Bool) {
        (partialValue: self &* rhs, overflow: _multiplyOverflows(rhs))
    }

    func dividedReportingOverflow(by rhs: Self) -> (partialValue: Self, overflow: Bool) {
        if rhs == 0 || _isSigned(Self.self) && self == Self.min && rhs == ~0 {
            return (partialValue: self, overflow: true)
        }
        return (partialValue: self / rhs, overflow: false)
    }

    func remainderReportingOverflow(dividingBy rhs: Self) -> (partialValue: Self, overflow: Bool) {
        if rhs == 0 { return (partialValue: self, overflow: true) }
        if _isSigned(Self.self) && rhs == ~0 { return (partialValue: 0, overflow: self == Self.min) }
        return (partialValue: self % rhs, overflow: false)
    }

    @_transparent func multipliedFullWidth(by other: Self) -> (high: Self, low: Magnitude) {
        (high: _multipliedHigh(other), low: _convert(self &* other))
    }

    func dividingFullWidth(_ dividend: (high: Self, low: Magnitude)) -> (quotient: Self, remainder: Self) {
        _check(self != 0, "Division by zero")
        var high: UInt64 = _convert(dividend.high)
        var low: UInt64 = _convert(dividend.low)
        if Self.bitWidth < 64 {
            low |= high &<< UInt64(truncatingIfNeeded: Self.bitWidth)
            high = dividend.high < 0 ? UInt64.max : 0
        }
        if dividend.high < 0 {
            high = low == 0 ? 0 &- high : ~high
            low = 0 &- low
        }
        let divisor: UInt64 = _convert(magnitude)
        _check(high < divisor, "Quotient is not representable")
        let quotient: UInt64 = _divideWide(UInt128(_low: low, _high: high), UInt128(_low: divisor, _high: 0))._low
        let remainder: UInt64 = low &- quotient &* divisor
        let isNegative: Bool = (dividend.high < 0) != (self < 0)
        let limit: UInt64 = _convert(isNegative ? Self.min.magnitude : Self.max.magnitude)
        _check(quotient <= limit, "Quotient is not representable")
        return (
            quotient: _convert(isNegative ? 0 &- quotient : quotient),
            remainder: _convert(dividend.high < 0 ? 0 &- remainder : remainder)
        )
    }

    @_transparent func isMultiple(of other: Self) -> Bool {
        other == 0 ? self == 0 : _isSigned(Self.self) && other == ~0 || self % other == 0
    }

    @_transparent func distance(to other: Self) -> Int {
        if _isSigned(Self.self) || !_isWordSized(Self.self) {
            return (_convert(other) as Int) - (_convert(self) as Int)
        } else {
            let distance: Int = _convert(other &- self)
            _check((distance < 0) == (other < self), "Distance is not representable in Int")
            return distance
        }
    }

    @_transparent func advanced(by n: Int) -> Self {
        if _isSigned(Self.self) || !_isWordSized(Self.self) {
            return _convertChecked((_convert(self) as Int) + n)
        } else {
            return n < 0 ? self - _convert(0 &- n) : self + _convert(n)
        }
    }
}

@_transparent func _isWordSized<T>(_: T.Type) -> Bool { _size(of: T.self) == 8 }

extension _PrimitiveInteger where Self: SignedInteger {
    @_transparent static prefix func - (operand: Self) -> Self { 0 - operand }
    @_transparent var magnitude: Magnitude { _convert(self < 0 ? 0 &- self : self) }
}
