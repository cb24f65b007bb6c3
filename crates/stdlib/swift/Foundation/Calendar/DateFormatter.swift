// Dates as text, by the patterns of Unicode's standard for locales.

/// A run of one letter, or else text that stands for itself.
struct _DateField {
    var letter: Character?
    var text: String

    var width: Int { text._size }

    var isNumeric: Bool {
        guard let symbol = letter else { return false }
        return "MLQec".contains(symbol) ? width < 3 : "yYudDFwWhHkKmsS".contains(symbol)
    }

    static func all(in pattern: String) -> [_DateField] {
        var fields: [_DateField] = []
        var isQuoted: Bool = false
        var rest: Substring = pattern[...]
        while let character = rest.popFirst() {
            if character == "'" && rest.first != "'" {
                isQuoted.toggle()
                continue
            }
            if character == "'" { rest.removeFirst() }
            let letter: Character? = !isQuoted && character.isASCII && character.isLetter ? character : nil
            if fields.isEmpty || fields[fields.count - 1].letter != letter {
                fields.append(_DateField(letter: letter, text: ""))
            }
            fields[fields.count - 1].text.append(character)
        }
        return fields
    }

    func refuse() -> Never { _unsupported("'\(text)' in this use of a date format") }
}

struct _DateWriter {
    let calendar: Calendar
    let locale: Locale

    func text(of date: Date, pattern: String) -> String {
        locale._checkDigits()
        // Foundation rounds to a thousandth of a second first.
        let milliseconds: Double = (date.timeIntervalSinceReferenceDate * 1000).rounded()
        let time = _LocalTime(Date(timeIntervalSinceReferenceDate: (milliseconds + 0.5) / 1000), in: calendar.timeZone)
        var result: String = ""
        for field in _DateField.all(in: pattern) {
            result += field.isNumeric ? digits(field, time) : field.letter == nil ? field.text : words(field, time)
        }
        return result
    }

    func digits(_ field: _DateField, _ time: _LocalTime) -> String {
        let number: Int
        switch field.letter! {
        case "y", "Y":
            let year: Int = calendar._value(of: field.letter == "y" ? .year : .yearForWeekOfYear, time)
            number = field.width == 2 ? year % 100 : year
        case "u": number = time.year
        case "Q": number = calendar._value(of: .quarter, time)
        case "M", "L": number = time.month
        case "w": number = calendar._value(of: .weekOfYear, time)
        case "W": number = calendar._value(of: .weekOfMonth, time)
        case "d": number = time.day
        case "D": number = time.dayOfYear
        case "F": number = calendar._value(of: .weekdayOrdinal, time)
        case "e", "c": number = calendar._daysIntoWeek(time.weekday) + 1
        case "h": number = (time.hour + 11) % 12 + 1
        case "H": number = time.hour
        case "k": number = (time.hour + 23) % 24 + 1
        case "K": number = time.hour % 12
        case "m": number = time.minute
        case "s": number = time.second
        default:
            return (_padded(Int(time.fraction * 1000), 3) + _stringRepeat("0", field.width)).prefix(field.width)._text
        }
        return _padded(number, field.width)
    }

    func words(_ field: _DateField, _ time: _LocalTime) -> String {
        if "XxZ".contains(field.letter!) && field.text != "ZZZZ" { return offset(field, time.offset) }
        _ = locale._dialect
        let length: Int = field.width == 4 ? Int.max : field.width == 5 ? 1 : field.width == 6 ? 2 : 3
        switch field.letter! {
        case "M", "L": return _EnglishNames.months[time.month - 1].prefix(length)._text
        case "E", "e", "c": return _EnglishNames.weekdays[time.weekday - 1].prefix(length)._text
        case "a" where field.width < 4: return time.hour < 12 ? "AM" : "PM"
        case "G" where field.width < 4: return time.year > 0 ? "AD" : "BC"
        case "Q" where field.width == 3: return "Q\(calendar._value(of: .quarter, time))"
        case "z" where calendar.timeZone.identifier == "Etc/UTC":
            return field.width < 4 ? "UTC" : "Coordinated Universal Time"
        case "z" where calendar.timeZone.identifier == "GMT": return field.width < 4 ? "GMT" : "Greenwich Mean Time"
        case "Z": return time.offset == 0 ? "GMT" : "GMT" + _offsetText(time.offset, separator: ":")
        default: field.refuse()
        }
    }

    func offset(_ field: _DateField, _ seconds: Int) -> String {
        if seconds == 0 && (field.letter == "X" || field.text == "ZZZZZ") { return "Z" }
        let hasColon: Bool = field.width == 5 || field.width == 3 && field.letter != "Z"
        let text: String = _offsetText(seconds, separator: hasColon ? ":" : "")
        return field.width == 1 && field.letter != "Z" && seconds % 3600 == 0 ? text.dropLast(2)._text : text
    }
}

class DateFormatter {
    enum Style {
        case none, short, medium, long, full
    }

    var locale: Locale! = Locale.current
    var timeZone: TimeZone! = TimeZone.current
    var dateStyle: DateFormatter.Style = .none { didSet { _pattern = nil } }
    var timeStyle: DateFormatter.Style = .none { didSet { _pattern = nil } }
    var _pattern: String? = nil
    var _calendar: Calendar? = nil

    init() {}

    var calendar: Calendar! {
        get {
            var result: Calendar = _calendar ?? Calendar(identifier: .gregorian)
            if _calendar == nil { result.locale = locale }
            result.timeZone = timeZone ?? TimeZone.current
            return result
        }
        set { _calendar = newValue }
    }

    var dateFormat: String! {
        get {
            if let pattern = _pattern { return pattern }
            let joint: String = dateStyle == .none || timeStyle == .none ? "" : dateStyle == .short ? ", " : " 'at' "
            return _datePattern + joint + _timePattern
        }
        set { _pattern = newValue }
    }

    var _datePattern: String {
        let isDayFirst: Bool = locale._dialect == .world || locale._dialect == .british
        switch dateStyle {
        case .none: return ""
        case .short: return isDayFirst ? "dd/MM/y" : "M/d/yy"
        case .medium: return isDayFirst ? "d MMM y" : "MMM d, y"
        case .long: return isDayFirst ? "d MMMM y" : "MMMM d, y"
        case .full: return (locale._dialect == .british ? "EEEE " : "EEEE, ") + (isDayFirst ? "d MMMM y" : "MMMM d, y")
        }
    }

    var _timePattern: String {
        if timeStyle == .none { return "" }
        let seconds: String = timeStyle == .short ? "" : ":ss"
        let zone: String = timeStyle == .long ? " z" : timeStyle == .full ? " zzzz" : ""
        return (locale._dialect == .british ? "HH:mm" + seconds : "h:mm" + seconds + "\u{202F}a") + zone
    }

    var isLenient: Bool {
        get { false }
        set { _check(!newValue, "not supported: a lenient DateFormatter") }
    }

    var monthSymbols: [String]! { calendar.monthSymbols }
    var shortMonthSymbols: [String]! { calendar.shortMonthSymbols }
    var weekdaySymbols: [String]! { calendar.weekdaySymbols }
    var shortWeekdaySymbols: [String]! { calendar.shortWeekdaySymbols }

    func string(from date: Date) -> String {
        _DateWriter(calendar: calendar, locale: locale).text(of: date, pattern: dateFormat)
    }

    func date(from string: String) -> Date? {
        var reader = _DateReader(rest: string[...], locale: locale)
        guard reader.read(pattern: dateFormat), reader.rest.allSatisfy({ $0 == " " }), reader.hasRealDay else {
            return nil
        }
        return reader.date(in: timeZone)
    }

    static func localizedString(from date: Date, dateStyle: DateFormatter.Style, timeStyle: DateFormatter.Style)
        -> String
    {
        let formatter = DateFormatter()
        formatter.dateStyle = dateStyle
        formatter.timeStyle = timeStyle
        return formatter.string(from: date)
    }
}

class ISO8601DateFormatter {
    struct Options: OptionSet {
        let rawValue: UInt

        static var withYear: ISO8601DateFormatter.Options { Self(rawValue: 1) }
        static var withMonth: ISO8601DateFormatter.Options { Self(rawValue: 2) }
        static var withDay: ISO8601DateFormatter.Options { Self(rawValue: 16) }
        static var withTime: ISO8601DateFormatter.Options { Self(rawValue: 32) }
        static var withTimeZone: ISO8601DateFormatter.Options { Self(rawValue: 64) }
        static var withSpaceBetweenDateAndTime: ISO8601DateFormatter.Options { Self(rawValue: 128) }
        static var withDashSeparatorInDate: ISO8601DateFormatter.Options { Self(rawValue: 256) }
        static var withColonSeparatorInTime: ISO8601DateFormatter.Options { Self(rawValue: 512) }
        static var withColonSeparatorInTimeZone: ISO8601DateFormatter.Options { Self(rawValue: 1024) }
        static var withFractionalSeconds: ISO8601DateFormatter.Options { Self(rawValue: 2048) }
        static var withFullDate: ISO8601DateFormatter.Options { Self(rawValue: 275) }
        static var withFullTime: ISO8601DateFormatter.Options { Self(rawValue: 1632) }
        static var withInternetDateTime: ISO8601DateFormatter.Options { Self(rawValue: 1907) }
    }

    var timeZone: TimeZone! = TimeZone.gmt
    var formatOptions: ISO8601DateFormatter.Options = .withInternetDateTime

    init() {}

    var _pattern: String {
        let has: (ISO8601DateFormatter.Options) -> Bool = { self.formatOptions.contains($0) }
        let hasDate: Bool = has([.withYear, .withMonth, .withDay])
        if !hasDate && formatOptions.rawValue & 19 != 0 { _unsupported("a part of a date in ISO 8601") }
        var pattern: String = !hasDate ? "" : has(.withDashSeparatorInDate) ? "yyyy-MM-dd" : "yyyyMMdd"
        if has(.withTime) {
            if hasDate { pattern += has(.withSpaceBetweenDateAndTime) ? " " : "'T'" }
            pattern += has(.withColonSeparatorInTime) ? "HH:mm:ss" : "HHmmss"
            if has(.withFractionalSeconds) { pattern += ".SSS" }
        }
        if has(.withTimeZone) { pattern += has(.withColonSeparatorInTimeZone) ? "XXX" : "XX" }
        return pattern
    }

    func string(from date: Date) -> String {
        var calendar = Calendar(identifier: .iso8601)
        calendar.timeZone = timeZone
        return _DateWriter(calendar: calendar, locale: Locale.current).text(of: date, pattern: _pattern)
    }

    /// Foundation ignores what follows the date, and lets a day run into the next month.
    func date(from string: String) -> Date? {
        var reader = _DateReader(rest: string[...])
        return reader.read(pattern: _pattern) ? reader.date(in: timeZone) : nil
    }
}

extension Date {
    func ISO8601Format() -> String { ISO8601DateFormatter().string(from: self) }
}
