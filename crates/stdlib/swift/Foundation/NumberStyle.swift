// `formatted`, for numbers. One type stands for Foundation's styles, which programs write with a leading dot.

struct _NumberStyle {
    struct Precision {
        let _places: ClosedRange<Int>

        static func fractionLength(_ length: Int) -> _NumberStyle.Precision { fractionLength(length...length) }
        static func fractionLength(_ limits: ClosedRange<Int>) -> _NumberStyle.Precision { Self(_places: limits) }
    }

    enum Grouping {
        case automatic, never
    }

    let _style: NumberFormatter.Style
    var _currency: String? = nil
    var _places: ClosedRange<Int>? = nil
    var _grouping: _NumberStyle.Grouping = .automatic
    var _locale: Locale = Locale.current

    static var number: _NumberStyle { _NumberStyle(_style: .decimal) }
    static var percent: _NumberStyle { _NumberStyle(_style: .percent) }
    static func currency(code: String) -> _NumberStyle { _NumberStyle(_style: .currency, _currency: code) }

    func precision(_ precision: _NumberStyle.Precision) -> _NumberStyle { _changed { $0._places = precision._places } }
    func grouping(_ grouping: _NumberStyle.Grouping) -> _NumberStyle { _changed { $0._grouping = grouping } }
    func locale(_ locale: Locale) -> _NumberStyle { _changed { $0._locale = locale } }

    func _changed(_ change: (inout _NumberStyle) -> Void) -> _NumberStyle {
        var style: _NumberStyle = self
        change(&style)
        return style
    }

    func _format(_ number: String) -> String {
        if _locale._dialect == .posix { _locale._refuse() }
        let formatter = NumberFormatter()
        formatter.numberStyle = _style
        formatter.locale = _locale
        formatter.usesGroupingSeparator = _grouping == .automatic
        formatter._currencyCode = _currency
        formatter._exactPlaces = _places ?? (_style == .currency ? nil : 0...6)
        return formatter._format(number).replacing("+", with: "")
    }
}

extension BinaryInteger {
    /// An integer is already a number of per cent.
    func formatted(_ style: _NumberStyle = .number) -> String {
        style._format(style._style == .percent ? description + "e-2" : description)
    }
}

extension BinaryFloatingPoint {
    func formatted(_ style: _NumberStyle = .number) -> String { style._format(_description(of: self)) }
}

extension Decimal {
    func formatted(_ style: _NumberStyle = .number) -> String { style._format(description) }
}
