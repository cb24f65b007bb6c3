/// Reads a date by a pattern. Foundation forgives some departures from the pattern; the rarer ones trap here.
struct _DateReader {
    var rest: Substring
    var locale: Locale = Locale.current
    var parts = DateComponents(year: 2000, month: 1, day: 1)
    var isAfternoon: Bool? = nil

    var hasRealDay: Bool { parts.day! <= _daysInMonth(year: parts.year!, month: parts.month!) }

    func date(in zone: TimeZone) -> Date? {
        var components: DateComponents = parts
        if let isLate = isAfternoon { components.hour = (parts.hour ?? 0) % 12 + (isLate ? 12 : 0) }
        components.timeZone = parts.timeZone ?? zone
        components.nanosecond = nil
        let seconds: Int = Calendar(identifier: .gregorian).date(from: components)!._seconds
        return Date(timeIntervalSince1970: Double(seconds * 1000 + (parts.nanosecond ?? 0) / 1_000_000) / 1000)
    }

    mutating func read(pattern: String) -> Bool {
        locale._checkDigits()
        let fields: [_DateField] = _DateField.all(in: pattern)
        for (position, field) in fields.enumerated() {
            if field.letter == nil {
                if !readLiteral(field.text) { return false }
                continue
            }
            skipSpaces()
            let abuts: Bool =
                fields[(position + 1)...].first?.isNumeric == true || fields[..<position].last?.isNumeric == true
            if !(field.isNumeric ? readNumber(field, abuts: abuts) : readWord(field)) { return false }
        }
        return true
    }

    mutating func skipSpaces() { rest = rest.drop(while: { $0 == " " || $0 == "\u{202F}" }) }

    mutating func eat(_ text: String) -> Bool {
        if !rest.hasPrefix(text) { return false }
        rest = rest.dropFirst(text.count)
        return true
    }

    /// One separator serves for another.
    mutating func readLiteral(_ text: String) -> Bool {
        if eat(text) { return true }
        guard let found = rest.first, !found.isLetter, !found.isNumber, !text.first!.isLetter else { return false }
        let separators: String = text == ":" ? "-.:" : "-./"
        let isPlain: Bool = text.count == 1 && separators.contains(text.first!)
        guard found == " " && (isPlain || text == ", " || text == "\u{202F}") || isPlain && separators.contains(found)
        else {
            _unsupported("reading '\(found)' in a date for '\(text)' in its format")
        }
        skipSpaces()
        if isPlain, let mark = rest.first, separators.contains(mark) { rest.removeFirst() }
        return true
    }

    mutating func digits(most: Int) -> Substring {
        let taken: Substring = rest.prefix(most).prefix(while: { $0.isASCII && $0.isNumber })
        rest = rest.dropFirst(taken.count)
        return taken
    }

    /// A field that abuts another number takes its own width.
    mutating func readNumber(_ field: _DateField, abuts: Bool) -> Bool {
        let text: Substring = digits(most: abuts ? field.width : Int.max)
        guard let number = Int(text) else { return "ML".contains(field.letter!) && readWord(field) }
        if abuts && text.count < field.width { _unsupported("reading too few digits for '\(field.text)'") }
        switch field.letter! {
        case "y", "Y", "u":
            parts.year = field.width < 3 && text.count == 2 ? number + (number < 50 ? 2000 : 1900) : number
            return (1..<1_000_000).contains(parts.year!)
        case "M", "L": return set(.month, number, within: 1...12)
        case "d": return set(.day, number, within: 1...31)
        case "H": return set(.hour, number, within: 0...23)
        case "h":
            isAfternoon = isAfternoon ?? false
            return set(.hour, number, within: 0...12)
        case "m": return set(.minute, number, within: 0...59)
        case "s": return set(.second, number, within: 0...59)
        case "S": return set(.nanosecond, Int((text + "00").prefix(3))! * 1_000_000, within: 0...Int.max)
        default: field.refuse()
        }
    }

    mutating func set(_ component: Calendar.Component, _ number: Int, within range: ClosedRange<Int>) -> Bool {
        parts.setValue(number, for: component)
        return range.contains(number)
    }

    mutating func readWord(_ field: _DateField) -> Bool {
        switch field.letter! {
        case "M", "L": return set(.month, name(among: _EnglishNames.months).map { $0 + 1 } ?? 0, within: 1...12)
        case "E": return name(among: _EnglishNames.weekdays) != nil
        case "a":
            guard let half = name(among: ["AM", "PM"]) else { return false }
            if isAfternoon == nil && parts.hour != nil { field.refuse() }
            isAfternoon = half == 1
            return true
        case "X", "x", "Z", "z":
            if rest.first?.isLetter == true && !["Z", "GMT", "UTC"].contains(where: { rest.hasPrefix($0) }) {
                field.refuse()
            }
            parts.timeZone = offset().flatMap { TimeZone(secondsFromGMT: $0) }
            return parts.timeZone != nil
        default: field.refuse()
        }
    }

    /// In full or by its first three letters, in either case.
    mutating func name(among names: [String]) -> Int? {
        _ = locale._dialect
        for (position, name) in (names + _EnglishNames.shortened(names, to: 3)).enumerated()
        where rest.prefix(name.count).lowercased() == name.lowercased() {
            rest = rest.dropFirst(name.count)
            return position % names.count
        }
        return nil
    }

    /// In seconds, from a text such as `Z`, `GMT+9` or `-01:30`.
    mutating func offset() -> Int? {
        if eat("Z") { return 0 }
        let isNamed: Bool = eat("GMT") || eat("UTC")
        let isNegative: Bool = eat("-")
        if !isNegative && !eat("+") { return isNamed ? 0 : nil }
        guard let hours = Int(digits(most: 2)) else { return nil }
        _ = eat(":")
        return (hours * 3600 + (Int(digits(most: 2)) ?? 0) * 60) * (isNegative ? -1 : 1)
    }
}
