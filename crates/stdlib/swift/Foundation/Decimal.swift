// `Decimal`, as far as it is exact. Programs mostly meet it by accident: it is what `pow(2, 10)` gives.

struct Decimal: SignedNumeric, ExpressibleByFloatLiteral, Comparable, Hashable, CustomStringConvertible, _Childless {
    typealias IntegerLiteralType = Int
    typealias FloatLiteralType = Double
    typealias Magnitude = Decimal

    /// The value is `_digits` times ten to the `_exponent`. The digits end in no zero, so a value has one form.
    let _digits: BigInt
    let _exponent: Int

    init(_digits: BigInt, _ exponent: Int) {
        var digits: BigInt = _digits
        var zeros: Int = 0
        while !digits.isZero && (digits % 10).isZero {
            digits /= 10
            zeros += 1
        }
        _check(
            digits.magnitude.bitWidth <= 129 && abs(exponent + zeros) < 128,
            "not supported: a Decimal that must be rounded")
        self._digits = digits
        _exponent = digits.isZero ? 0 : exponent + zeros
    }

    init() { self.init(0) }
    init(integerLiteral value: Int) { self.init(value) }
    init(_ value: Int) { self.init(_digits: BigInt(value), 0) }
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

    var isZero: Bool { _digits.isZero }
    var magnitude: Decimal { Decimal(_digits: _digits.magnitude, _exponent) }

    /// The exponent must not be above this value's own.
    func _scaled(toExponent exponent: Int) -> BigInt { _digits * BigInt(10).power(_exponent - exponent) }

    static func + (lhs: Decimal, rhs: Decimal) -> Decimal {
        let exponent: Int = min(lhs._exponent, rhs._exponent)
        return Decimal(_digits: lhs._scaled(toExponent: exponent) + rhs._scaled(toExponent: exponent), exponent)
    }

    static func - (lhs: Decimal, rhs: Decimal) -> Decimal { lhs + Decimal(_digits: -rhs._digits, rhs._exponent) }
    static func * (lhs: Decimal, rhs: Decimal) -> Decimal {
        Decimal(_digits: lhs._digits * rhs._digits, lhs._exponent + rhs._exponent)
    }
    static func *= (lhs: inout Decimal, rhs: Decimal) { lhs = lhs * rhs }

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
    return Decimal(_digits: x._digits.power(y), x._exponent * y)
}

final class NSDecimalNumber: NSObject {
    let decimalValue: Decimal

    init(decimal: Decimal) {
        decimalValue = decimal
        super.init()
    }

    var stringValue: String { decimalValue.description }
    var intValue: Int { Int(truncatingIfNeeded: BigInt(stringValue.prefix(while: { $0 != "." }))!) }

    /// A digit at a time, which rounds as Foundation does.
    var doubleValue: Double {
        var value = Double(decimalValue._digits)
        for _ in 0..<abs(decimalValue._exponent) { value = decimalValue._exponent < 0 ? value / 10 : value * 10 }
        return value
    }

    override var description: String { stringValue }
    override var hash: Int { decimalValue.hashValue }
    override func isEqual(_ object: Any?) -> Bool { (object as? NSDecimalNumber)?.decimalValue == decimalValue }
}
