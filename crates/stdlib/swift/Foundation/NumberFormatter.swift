// Boxed numbers, and their text as it is written in English.

final class NSNumber: NSObject, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
    typealias IntegerLiteralType = Int
    typealias FloatLiteralType = Double

    let stringValue: String
    let doubleValue: Double
    let _integer: Int?

    init<T: BinaryInteger>(value: T) {
        stringValue = value.description
        doubleValue = Double(value)
        _integer = Int(truncatingIfNeeded: value)
        super.init()
    }

    init<T: BinaryFloatingPoint>(value: T) {
        stringValue = _description(of: value)
        doubleValue = Double(value)
        _integer = nil
        super.init()
    }

    convenience init(integerLiteral value: Int) { self.init(value: value) }
    convenience init(floatLiteral value: Double) { self.init(value: value) }

    var intValue: Int { _integer ?? Int(doubleValue) }
    var floatValue: Float { Float(doubleValue) }
    var boolValue: Bool { doubleValue != 0 }
    override var description: String { stringValue }
    override var hash: Int { doubleValue.hashValue }

    override func isEqual(_ object: Any?) -> Bool {
        guard let other = object as? NSNumber else { return false }
        return _integer != nil && other._integer != nil
            ? stringValue == other.stringValue : doubleValue == other.doubleValue
    }
}

extension Int {
    init(truncating number: NSNumber) { self = number.intValue }
}

extension Double {
    init(truncating number: NSNumber) { self = number.doubleValue }
}

class NumberFormatter {
    enum Style {
        case none, decimal, percent
    }

    enum RoundingMode {
        case ceiling, floor, down, up, halfEven, halfDown, halfUp
    }

    var numberStyle: NumberFormatter.Style = .none
    var roundingMode: NumberFormatter.RoundingMode = .halfEven
    var minimumIntegerDigits: Int = 1
    var minimumFractionDigits: Int = 0
    var groupingSize: Int = 3
    var groupingSeparator: String! = ","
    var decimalSeparator: String! = "."
    var _maximumFractionDigits: Int? = nil
    var _usesGroupingSeparator: Bool? = nil

    init() {}

    var _usualFractionDigits: Int { numberStyle == .decimal ? 3 : 0 }

    var maximumFractionDigits: Int {
        get { _maximumFractionDigits ?? _usualFractionDigits }
        set { _maximumFractionDigits = newValue }
    }

    var usesGroupingSeparator: Bool {
        get { _usesGroupingSeparator ?? (numberStyle != .none) }
        set { _usesGroupingSeparator = newValue }
    }

    func string(for object: Any?) -> String? {
        guard let value = object, let text = _textIfNumber(value) else { return nil }
        return _format(text)
    }

    func string(from number: NSNumber) -> String? { _format(number.stringValue) }

    /// Rounds the number's shortest decimal text, rather than its binary value.
    func _format(_ number: String) -> String {
        let sign: String = number.hasPrefix("-") ? "-" : ""
        let suffix: String = numberStyle == .percent ? "%" : ""
        guard let parsed = _parseDecimal(number) else {
            return number == "nan" ? "NaN" : (sign.isEmpty ? "+∞" : "-∞") + suffix
        }
        // On Linux, Foundation ignores the maximum once there is a minimum.
        let places: Int =
            minimumFractionDigits > 0 ? max(minimumFractionDigits, _usualFractionDigits) : maximumFractionDigits
        let scaled: BigInt = _rounded(
            parsed.digits, shiftedBy: parsed.exponent + places + (numberStyle == .percent ? 2 : 0))
        var digits: String = scaled.description
        digits = _stringRepeat("0", max(0, places + minimumIntegerDigits - digits.count)) + digits
        var fraction: Substring = digits.suffix(places)
        while fraction.count > minimumFractionDigits && fraction.last == "0" { fraction.removeLast() }
        return sign + _grouped(digits.dropLast(places)) + (fraction.isEmpty ? "" : decimalSeparator + fraction._text)
            + suffix
    }

    /// The magnitude of `digits` times ten to the `shift`, as a whole number.
    func _rounded(_ digits: BigInt, shiftedBy shift: Int) -> BigInt {
        let unit: BigInt = BigInt(10).power(abs(shift))
        if shift >= 0 { return digits.magnitude * unit }
        let kept: BigInt = digits.magnitude / unit
        let twiceLost: BigInt = digits.magnitude % unit * 2
        let goesUp: Bool
        switch roundingMode {
        case .ceiling: goesUp = digits > 0
        case .floor: goesUp = digits < 0
        case .down: goesUp = false
        case .up: goesUp = true
        case .halfEven: goesUp = twiceLost > unit || twiceLost == unit && kept % 2 == 1
        case .halfDown: goesUp = twiceLost > unit
        case .halfUp: goesUp = twiceLost >= unit
        }
        return goesUp && !twiceLost.isZero ? kept + 1 : kept
    }

    func _grouped(_ digits: Substring) -> String {
        var text: String = ""
        for (position, digit) in digits.enumerated() {
            let startsGroup: Bool = position > 0 && groupingSize > 0 && (digits.count - position) % groupingSize == 0
            if startsGroup && usesGroupingSeparator { text += groupingSeparator }
            text.append(digit)
        }
        return text
    }
}

@_opens func _textIfNumber<T>(_ value: T) -> String? {
    let isNumber: Bool =
        _isPrimitiveInteger(T.self) || _isPrimitiveFloat(T.self) || T.self == Decimal.self || T.self == NSNumber.self
    return isNumber ? String(describing: value) : nil
}
