// `Decimal`: up to 128 bits of digits and a power of ten. As in Foundation, digits that do not fit are cut off.

struct Decimal: SignedNumeric, ExpressibleByFloatLiteral, Comparable, Hashable, CustomStringConvertible, _Childless {
    typealias IntegerLiteralType = Int
    typealias FloatLiteralType = Double
    typealias Magnitude = Decimal
    typealias RoundingMode = NSDecimalNumber.RoundingMode

    /// The value is `_digits` times ten to the `_exponent`. The digits end in no zero, so a value has one form.
    let _digits: BigInt
    let _exponent: Int

    init(_digits: BigInt, _ exponent: Int) {
        var digits: BigInt = _digits
        var power: Int = exponent
        while digits.magnitude.bitWidth > 129 || !digits.isZero && (digits % 10).isZero {
            digits /= 10
            power += 1
        }
        _check(digits.isZero || abs(power) < 128, "not supported: a Decimal that overflows")
        self._digits = digits
        _exponent = digits.isZero ? 0 : power
    }

    init() { self.init(0) }
    init(integerLiteral value: Int) { self.init(value) }
    init(_ value: Int) { self.init(_digits: BigInt(value), 0) }
    @_disfavoredOverload init<T: FixedWidthInteger>(_ value: T) { self.init(_digits: BigInt(value), 0) }
    init?<T: BinaryInteger>(exactly source: T) { self.init(_digits: BigInt(source), 0) }

    init(floatLiteral value: Double) { self.init(value) }

    /// Scaling in floating point gives the stray digits that Foundation gives: 19.99 becomes 19.98999999999999488.
    init(_ value: Double) {
        _check(value.isFinite, "not supported: a Decimal that is not a number")
        var scaled: Double = value
        var exponent: Int = 0
        while scaled != 0 && scaled.magnitude < 0x1p64 {
            scaled *= 10
            exponent -= 1
        }
        while scaled.magnitude > 0x1p64 {
            scaled /= 10
            exponent += 1
        }
        self.init(_digits: BigInt(scaled), exponent)
    }

    /// Reads as much of the string as is a number.
    init?(string: String) {
        guard let parsed = _parseDecimal(string) else { return nil }
        self.init(_digits: parsed.digits, parsed.exponent)
    }

    static var pi: Decimal { Decimal(string: "3.14159265358979323846264338327950288419")! }

    var isZero: Bool { _digits.isZero }
    var isNaN: Bool { false }
    var isFinite: Bool { true }
    var isSignMinus: Bool { _digits < 0 }
    var sign: FloatingPointSign { isSignMinus ? .minus : .plus }
    var exponent: Int { _exponent }
    var magnitude: Decimal { Decimal(_digits: _digits.magnitude, _exponent) }

    /// The exponent must not be above this value's own.
    func _scaled(toExponent exponent: Int) -> BigInt { _digits * BigInt(10).power(_exponent - exponent) }

    /// The digits of both at one exponent, which is lowered only as far as this value's digits are sure to fit.
    /// The other's exponent must not be the higher.
    func _aligned(with other: Decimal) -> (own: BigInt, other: BigInt, exponent: Int) {
        var exponent: Int = other._exponent
        if _scaled(toExponent: exponent).magnitude.bitWidth > 129 {
            let spareBits: Int = (129 - _digits.magnitude.bitWidth) / 16 * 16
            exponent = _exponent - Int(Double(spareBits) * log10(2.0))
        }
        return (_scaled(toExponent: exponent), other._digits / BigInt(10).power(exponent - other._exponent), exponent)
    }

    static func + (lhs: Decimal, rhs: Decimal) -> Decimal {
        if lhs.isZero || rhs.isZero { return lhs.isZero ? rhs : lhs }
        let aligned = lhs._exponent < rhs._exponent ? rhs._aligned(with: lhs) : lhs._aligned(with: rhs)
        return Decimal(_digits: aligned.own + aligned.other, aligned.exponent)
    }

    static func - (lhs: Decimal, rhs: Decimal) -> Decimal { lhs + Decimal(_digits: -rhs._digits, rhs._exponent) }
    static func * (lhs: Decimal, rhs: Decimal) -> Decimal {
        Decimal(_digits: lhs._digits * rhs._digits, lhs._exponent + rhs._exponent)
    }
    static func *= (lhs: inout Decimal, rhs: Decimal) { lhs = lhs * rhs }

    static func / (lhs: Decimal, rhs: Decimal) -> Decimal {
        _check(!rhs.isZero, "not supported: a Decimal that is not a number")
        let scale: BigInt = BigInt(10).power(38)
        if lhs._exponent - rhs._exponent >= 19, case let aligned = lhs._aligned(with: rhs), !aligned.other.isZero {
            return Decimal(_digits: aligned.own * scale / aligned.other, -38)
        }
        return Decimal(_digits: lhs._digits * scale / rhs._digits, lhs._exponent - rhs._exponent - 38)
    }

    static func /= (lhs: inout Decimal, rhs: Decimal) { lhs = lhs / rhs }

    static func < (lhs: Decimal, rhs: Decimal) -> Bool {
        let exponent: Int = min(lhs._exponent, rhs._exponent)
        return lhs._scaled(toExponent: exponent) < rhs._scaled(toExponent: exponent)
    }

    var description: String {
        if _exponent >= 0 { return _scaled(toExponent: 0).description }
        let digits: String = _digits.magnitude.description
        var text: String = _stringRepeat("0", max(0, 1 - _exponent - digits.count)) + digits
        text.insert(".", at: text.index(text.endIndex, offsetBy: _exponent))
        return _digits < 0 ? "-" + text : text
    }
}

func _parseDecimal(_ text: String) -> (digits: BigInt, exponent: Int)? {
    let number: Substring = text.drop(while: { $0.isWhitespace })._leadingNumber
    let whole: Substring = number._leadingInteger
    let rest: Substring = number.suffix(from: whole.endIndex)
    let fraction: Substring = rest.dropFirst(rest.first == "." ? 1 : 0).prefix(while: { $0.isNumber })
    guard let digits = BigInt(whole + fraction) else { return nil }
    return (digits: digits, exponent: (Int(number.suffix(from: fraction.endIndex).dropFirst()) ?? 0) - fraction.count)
}

func pow(_ x: Decimal, _ y: Int) -> Decimal {
    _check(y >= 0, "not supported: a negative power of a Decimal")
    var (result, square, rest): (Decimal, Decimal, Int) = (1, x, y)
    while rest > 0 {
        if rest % 2 == 1 { result *= square }
        rest /= 2
        if rest > 0 { square *= square }
    }
    return result
}

func NSDecimalRound(
    _ result: UnsafeMutablePointer<Decimal>, _ number: UnsafePointer<Decimal>, _ scale: Int,
    _ mode: Decimal.RoundingMode
) {
    let value: Decimal = number.pointee
    let rounder = NumberFormatter()
    rounder.roundingMode = mode == .plain ? .halfUp : mode == .bankers ? .halfEven : mode == .up ? .ceiling : .floor
    let digits: BigInt = rounder._rounded(value._digits, shiftedBy: value._exponent + scale)
    result.pointee = Decimal(_digits: value.isSignMinus ? -digits : digits, -scale)
}

final class NSDecimalNumber: NSNumber {
    enum RoundingMode {
        case plain, down, up, bankers
    }

    let decimalValue: Decimal

    init(decimal: Decimal) {
        decimalValue = decimal
        let text: String = decimal.description
        // A digit at a time, which rounds as Foundation does.
        var double = Double(decimal._digits)
        for _ in 0..<abs(decimal._exponent) { double = decimal._exponent < 0 ? double / 10 : double * 10 }
        let whole: BigInt = BigInt(text.prefix(while: { $0 != "." }))!
        super.init(_text: text, double: double, integer: Int(truncatingIfNeeded: whole))
    }

    override convenience init<T: BinaryInteger>(value: T) { self.init(decimal: Decimal(_digits: BigInt(value), 0)) }
    required convenience init(integerLiteral value: Int) { self.init(decimal: Decimal(value)) }
    required convenience init(floatLiteral value: Double) { self.init(decimal: Decimal(value)) }
}
