// Integers of any width. The defaults here serve `BigInt` and programs' own integers; PrimitiveInteger.swift replaces
// them for the machine's.

protocol BinaryInteger: Hashable, Numeric, CustomStringConvertible, Strideable
where Magnitude: BinaryInteger, Magnitude.Magnitude == Magnitude {
    associatedtype Words: RandomAccessCollection where Words.Element == UInt, Words.Index == Int

    static var isSigned: Bool { get }
    init<T: BinaryInteger>(_ source: T)
    init<T: BinaryInteger>(truncatingIfNeeded source: T)
    init<T: BinaryInteger>(clamping source: T)
    init<T: BinaryFloatingPoint>(_ source: T)
    init?<T: BinaryFloatingPoint>(exactly source: T)

    var words: Words { get }
    var _lowWord: UInt { get }
    var bitWidth: Int { get }
    var trailingZeroBitCount: Int { get }

    static func / (lhs: Self, rhs: Self) -> Self
    static func /= (lhs: inout Self, rhs: Self)
    static func % (lhs: Self, rhs: Self) -> Self
    static func %= (lhs: inout Self, rhs: Self)
    static prefix func ~ (value: Self) -> Self
    static func & (lhs: Self, rhs: Self) -> Self
    static func &= (lhs: inout Self, rhs: Self)
    static func | (lhs: Self, rhs: Self) -> Self
    static func |= (lhs: inout Self, rhs: Self)
    static func ^ (lhs: Self, rhs: Self) -> Self
    static func ^= (lhs: inout Self, rhs: Self)
    static func << <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self
    static func <<= <Other: BinaryInteger>(lhs: inout Self, rhs: Other)
    static func >> <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self
    static func >>= <Other: BinaryInteger>(lhs: inout Self, rhs: Other)

    func quotientAndRemainder(dividingBy rhs: Self) -> (quotient: Self, remainder: Self)
    func isMultiple(of other: Self) -> Bool
    func signum() -> Self
}

protocol SignedInteger: BinaryInteger, SignedNumeric {}
protocol UnsignedInteger: BinaryInteger {}

extension SignedInteger {
    @_transparent static var isSigned: Bool { true }
}

extension UnsignedInteger {
    @_transparent static var isSigned: Bool { false }
    @_transparent var magnitude: Self { self }
}

@_transparent func numericCast<T: BinaryInteger, U: BinaryInteger>(_ x: T) -> U { U(x) }

extension BinaryInteger {
    @_transparent init() { self = 0 }

    var _lowWord: UInt { words.first ?? 0 }

    func signum() -> Self { (self > 0 ? 1 as Self : 0) - (self < 0 ? 1 as Self : 0) }

    func quotientAndRemainder(dividingBy rhs: Self) -> (quotient: Self, remainder: Self) {
        (quotient: self / rhs, remainder: self % rhs)
    }

    func isMultiple(of other: Self) -> Bool { other == 0 ? self == 0 : magnitude % other.magnitude == 0 }

    func distance(to other: Self) -> Int { _order(other) > 0 ? -Int(self - other) : Int(other - self) }
    func advanced(by n: Int) -> Self { n < 0 ? self - Self(n.magnitude) : self + Self(n) }

    static func & (lhs: Self, rhs: Self) -> Self {
        var result: Self = lhs
        result &= rhs
        return result
    }

    static func | (lhs: Self, rhs: Self) -> Self {
        var result: Self = lhs
        result |= rhs
        return result
    }

    static func ^ (lhs: Self, rhs: Self) -> Self {
        var result: Self = lhs
        result ^= rhs
        return result
    }

    static func << <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self {
        var result: Self = lhs
        result <<= rhs
        return result
    }

    static func >> <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Self {
        var result: Self = lhs
        result >>= rhs
        return result
    }

    /// The whole part of a finite value that is known to fit.
    static func _truncating<T: BinaryFloatingPoint>(_ source: T) -> Self {
        if source.magnitude < 1 { return 0 }
        let significand: UInt64 = UInt64(source.significandBitPattern) | 1 << T.significandBitCount
        let shift: Int = Int(source.exponent) - T.significandBitCount
        let magnitude: Self =
            shift < 0 ? Self(truncatingIfNeeded: significand << shift) : Self(truncatingIfNeeded: significand) << shift
        // The most negative value of a fixed width is already negative here.
        return source < 0 && magnitude > 0 ? 0 - magnitude : magnitude
    }
}

// MARK: Comparisons between different types

extension BinaryInteger {
    @_disfavoredOverload static func == <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Bool { lhs._order(rhs) == 0 }
    @_disfavoredOverload static func != <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Bool { lhs._order(rhs) != 0 }
    @_disfavoredOverload static func < <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Bool { lhs._order(rhs) < 0 }
    @_disfavoredOverload static func <= <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Bool { lhs._order(rhs) <= 0 }
    @_disfavoredOverload static func > <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Bool { lhs._order(rhs) > 0 }
    @_disfavoredOverload static func >= <Other: BinaryInteger>(lhs: Self, rhs: Other) -> Bool { lhs._order(rhs) >= 0 }

    /// Negative, zero or positive, as this value is below, at or above the other.
    func _order<Other: BinaryInteger>(_ other: Other) -> Int {
        if _isPrimitiveInteger(Self.self) && _isPrimitiveInteger(Other.self) {
            if _isSigned(Self.self) && _isSigned(Other.self) {
                let (left, right): (Int, Int) = (_convert(self), _convert(other))
                return left == right ? 0 : left < right ? -1 : 1
            }
            if self < 0 || other < 0 { return self < 0 ? -1 : 1 }
            return _lowWord == other._lowWord ? 0 : _lowWord < other._lowWord ? -1 : 1
        } else {
            return _orderByWords(other)
        }
    }

    func _orderByWords<Other: BinaryInteger>(_ other: Other) -> Int {
        let isNegative: Bool = _isNegative
        if isNegative != other._isNegative { return isNegative ? -1 : 1 }
        let (left, right) = (words, other.words)
        let fill: UInt = isNegative ? UInt.max : 0
        var position: Int = Swift.max(left.count, right.count)
        while position > 0 {
            position -= 1
            let a: UInt = position < left.count ? left[left.startIndex + position] : fill
            let b: UInt = position < right.count ? right[right.startIndex + position] : fill
            if a != b { return a < b ? -1 : 1 }
        }
        return 0
    }

    /// Decided without `<`, which a program's own integer may leave to `_order`.
    @_transparent var _isNegative: Bool {
        if _isPrimitiveInteger(Self.self) {
            return self < 0
        } else {
            return Self.isSigned && Int(bitPattern: words.last ?? 0) < 0
        }
    }
}
