// Numbers as they are written in English.

class NumberFormatter {
    enum Style {
        case none, decimal, percent, currency, currencyAccounting, currencyISOCode, scientific, spellOut, ordinal
    }

    enum RoundingMode {
        case ceiling, floor, down, up, halfEven, halfDown, halfUp
    }

    var numberStyle: NumberFormatter.Style = .none
    var roundingMode: NumberFormatter.RoundingMode = .halfEven
    var locale: Locale! = Locale.current
    var minimumIntegerDigits: Int = 1
    var maximumIntegerDigits: Int = 2_000_000_000
    var groupingSeparator: String! = ","
    var decimalSeparator: String! = "."
    var currencyGroupingSeparator: String! = ","
    var currencyDecimalSeparator: String! = "."
    /// As on Linux, only setting a number of significant digits has an effect.
    var usesSignificantDigits: Bool = false

    // Until they are set, these follow the style and the locale.
    var _minimumFractionDigits: Int? = nil
    var _maximumFractionDigits: Int? = nil
    var _minimumSignificantDigits: Int? = nil
    var _maximumSignificantDigits: Int? = nil
    var _usesGroupingSeparator: Bool? = nil
    var _groupingSize: Int? = nil
    var _currencyCode: String? = nil
    var _currencySymbol: String? = nil
    var _positivePrefix: String? = nil
    var _positiveSuffix: String? = nil
    /// Overrides the numbers of digits, and the quirks that come with them.
    var _exactPlaces: ClosedRange<Int>? = nil

    init() {}

    var _isCurrency: Bool {
        numberStyle == .currency || numberStyle == .currencyAccounting || numberStyle == .currencyISOCode
    }
    var _hasGroups: Bool { numberStyle == .decimal || numberStyle == .percent || _isCurrency }

    var minimumFractionDigits: Int {
        get { _minimumFractionDigits ?? (_isCurrency ? 2 : 0) }
        set { _minimumFractionDigits = newValue }
    }

    var maximumFractionDigits: Int {
        get { _maximumFractionDigits ?? (_isCurrency ? 2 : numberStyle == .decimal ? 3 : 0) }
        set { _maximumFractionDigits = newValue }
    }

    var minimumSignificantDigits: Int {
        get { _minimumSignificantDigits ?? -1 }
        set { (_minimumSignificantDigits, usesSignificantDigits) = (newValue, true) }
    }

    var maximumSignificantDigits: Int {
        get { _maximumSignificantDigits ?? -1 }
        set { (_maximumSignificantDigits, usesSignificantDigits) = (newValue, true) }
    }

    var usesGroupingSeparator: Bool {
        get { _usesGroupingSeparator ?? _hasGroups }
        set { _usesGroupingSeparator = newValue }
    }

    var groupingSize: Int {
        get { _groupingSize ?? (_hasGroups ? 3 : 0) }
        set { _groupingSize = newValue }
    }

    var currencyCode: String! {
        get { _currencyCode ?? (locale._dialect == .world ? nil : locale._dialect == .british ? "GBP" : "USD") }
        set { _currencyCode = newValue }
    }

    var currencySymbol: String! {
        get { _currencySymbol ?? _symbol(of: currencyCode, isAmerican: locale._dialect == .american) }
        set { _currencySymbol = newValue }
    }

    var positivePrefix: String! {
        get { _positivePrefix ?? _prefix }
        set { _positivePrefix = newValue }
    }

    var positiveSuffix: String! {
        get { _positiveSuffix ?? _suffix }
        set { _positiveSuffix = newValue }
    }

    func string(for object: Any?) -> String? {
        guard let value = object, let text = _textIfNumber(value) else { return nil }
        return _format(text)
    }

    func string(from number: NSNumber) -> String? { _format(number.stringValue) }

    static func localizedString(from number: NSNumber, number style: NumberFormatter.Style) -> String {
        let formatter = NumberFormatter()
        formatter.numberStyle = style
        return formatter._format(number.stringValue)
    }

    /// Foundation reads a number at the start of other text in ways of its own, which trap here.
    func number(from string: String) -> NSNumber? {
        guard let first = string.first, !first.isLetter || string == "NaN" else { return nil }
        let bare: String = usesGroupingSeparator ? string.replacing(",", with: "") : string
        let number: NSNumber? = Int(bare).map { NSNumber(value: $0) } ?? Double(bare).map { NSNumber(value: $0) }
        let isPlain: Bool =
            (numberStyle == .none || numberStyle == .decimal) && bare.allSatisfy { "-.0123456789".contains($0) }
        let whole: Substring = string.drop(while: { $0 == "-" }).prefix(while: { $0 != "." })
        let isWellGrouped: Bool = bare == string || _grouped(whole.filter { $0 != "," }[...]) == whole
        guard number != nil && isPlain && isWellGrouped && decimalSeparator == "." && locale._language == "en" else {
            _unsupported("reading '\(string)' with this NumberFormatter")
        }
        return number
    }
}

// MARK: Writing

extension NumberFormatter {
    /// Rounds the number's shortest decimal text, rather than its binary value.
    func _format(_ number: String) -> String {
        if locale._dialect == .posix && (_isCurrency || numberStyle == .scientific) { locale._refuse() }
        let isNegative: Bool = number.hasPrefix("-")
        guard let parsed = _parseDecimal(number) else {
            return number == "nan" ? "NaN" : (isNegative ? "-∞" : "+∞") + _suffix
        }
        let body: String
        switch numberStyle {
        case .spellOut: return _spelledOut(Decimal(_digits: parsed.digits, parsed.exponent).description)
        case .ordinal: return _ordinal(number)
        case .scientific: body = _scientific(parsed.digits, parsed.exponent)
        default: body = _positional(parsed.digits, parsed.exponent + (numberStyle == .percent ? 2 : 0))
        }
        if !isNegative { return positivePrefix + body + positiveSuffix }
        return numberStyle == .currencyAccounting ? "(" + _prefix + body + ")" : "-" + _prefix + body + _suffix
    }

    var _prefix: String {
        if !_isCurrency { return "" }
        let symbol: String = numberStyle == .currencyISOCode ? currencyCode ?? "XXX" : currencySymbol
        return symbol.last?.isSymbol == false ? symbol + "\u{A0}" : symbol
    }

    var _suffix: String { numberStyle == .percent ? "%" : "" }

    /// The fewest and most digits after the point, for a number with so many before it.
    func _places(whole: Int) -> (least: Int, most: Int) {
        if let places = _exactPlaces { return (places.lowerBound, places.upperBound) }
        if usesSignificantDigits && (_minimumSignificantDigits ?? _maximumSignificantDigits) != nil {
            return ((_minimumSignificantDigits ?? 1) - whole, (_maximumSignificantDigits ?? 40) - whole)
        }
        if minimumFractionDigits == 0 { return (0, maximumFractionDigits) }
        // On Linux, Foundation ignores the maximum once there is a minimum.
        let hasCents: Bool = _isCurrency && currencyCode != "JPY" && currencyCode != "KRW"
        let usual: Int = hasCents ? 2 : numberStyle == .decimal ? 3 : 0
        let least: Int = _minimumFractionDigits ?? usual
        return (least, max(least, usual))
    }

    func _positional(_ significand: BigInt, _ exponent: Int) -> String {
        let size: Int = significand.isZero ? 1 : significand.magnitude.description.count + exponent
        let (least, most): (Int, Int) = _places(whole: size)
        let places: Int = max(0, most)
        var digits: String = (_rounded(significand, shiftedBy: exponent + most) * BigInt(10).power(places - most))
            .description
        if digits == "0" { digits = "" }
        digits = _stringRepeat("0", max(0, places + minimumIntegerDigits - digits.count)) + digits
        var fraction: Substring = digits.suffix(places)
        while fraction.count > least && fraction.last == "0" { fraction.removeLast() }
        let whole: String = _grouped(digits.dropLast(places).suffix(maximumIntegerDigits))
        if fraction.isEmpty { return whole.isEmpty ? "0" : whole }
        return whole + (_isCurrency ? currencyDecimalSeparator : decimalSeparator) + fraction._text
    }

    func _scientific(_ significand: BigInt, _ exponent: Int) -> String {
        if minimumFractionDigits != 0 || usesSignificantDigits { _unsupported("these digits in the scientific style") }
        let size: Int = significand.magnitude.description.count
        let dropped: Int = maximumFractionDigits == 0 ? 0 : max(0, size - 1 - maximumFractionDigits)
        let digits: String = _rounded(significand, shiftedBy: -dropped).description
        var fraction: Substring = digits.dropFirst()
        while fraction.last == "0" { fraction.removeLast() }
        let power: Int = significand.isZero ? 0 : exponent + dropped + digits.count - 1
        return digits.prefix(1)._text + (fraction.isEmpty ? "" : decimalSeparator + fraction._text) + "E\(power)"
    }

    func _ordinal(_ number: String) -> String {
        guard let value = Int(number), value >= 0 else { _unsupported("the ordinal of \(number)") }
        let last: Int = value / 10 % 10 == 1 ? 0 : value % 10
        return value.formatted() + (last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th")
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
            if startsGroup && usesGroupingSeparator {
                text += _isCurrency ? currencyGroupingSeparator : groupingSeparator
            }
            text.append(digit)
        }
        return text
    }
}

func _symbol(of currency: String?, isAmerican: Bool) -> String {
    guard let code = currency else { return "¤" }
    switch code {
    case "USD": return isAmerican ? "$" : "US$"
    case "JPY": return isAmerican ? "¥" : "JP¥"
    case "EUR": return "€"
    case "GBP": return "£"
    case "INR": return "₹"
    case "KRW": return "₩"
    case "AUD": return "A$"
    case "CAD": return "CA$"
    case "CNY": return "CN¥"
    default: _unsupported("the currency '\(code)'")
    }
}

/// For digits with perhaps a sign and a point.
func _spelledOut(_ number: String) -> String {
    if number.hasPrefix("-") { return "minus " + _spelledOut(number.dropFirst()._text) }
    let parts: [String] = number.components(separatedBy: ".")
    guard let whole = Int(parts[0]), whole < 1_000_000_000_000_000_000 else { _unsupported("spelling out \(number)") }
    var text: String = _spelledOut(whole)
    if parts.count > 1 { text += " point" + parts[1].map { " " + _spelledOut($0.wholeNumberValue!) }.joined() }
    return text
}

func _spelledOut(_ number: Int) -> String {
    if number < 10 { return _words("zero one two three four five six seven eight nine")[number] }
    if number < 20 {
        return _words("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")[number - 10]
    }
    if number < 100 {
        let tens: String = _words("twenty thirty forty fifty sixty seventy eighty ninety")[number / 10 - 2]
        return number % 10 == 0 ? tens : tens + "-" + _spelledOut(number % 10)
    }
    let groups: Int = (String(number).count - 1) / 3
    let unit: Int = groups == 0 ? 100 : Int("1" + _stringRepeat("000", groups))!
    let head: String =
        _spelledOut(number / unit) + " " + _words("hundred thousand million billion trillion quadrillion")[groups]
    return number % unit == 0 ? head : head + " " + _spelledOut(number % unit)
}

@_opens func _textIfNumber<T>(_ value: T) -> String? {
    let isNumber: Bool =
        _isPrimitiveInteger(T.self) || _isPrimitiveFloat(T.self) || T.self == Decimal.self || T.self is NSNumber.Type
    return isNumber ? String(describing: value) : nil
}
