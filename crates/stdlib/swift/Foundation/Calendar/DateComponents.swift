struct DateComponents: Hashable, CustomStringConvertible, CustomDebugStringConvertible {
    var calendar: Calendar? = nil
    var timeZone: TimeZone? = nil
    var era: Int? = nil
    var year: Int? = nil
    var month: Int? = nil
    var day: Int? = nil
    var hour: Int? = nil
    var minute: Int? = nil
    var second: Int? = nil
    var nanosecond: Int? = nil
    var weekday: Int? = nil
    var weekdayOrdinal: Int? = nil
    var quarter: Int? = nil
    var weekOfMonth: Int? = nil
    var weekOfYear: Int? = nil
    var yearForWeekOfYear: Int? = nil
    var dayOfYear: Int? = nil
    var isLeapMonth: Bool? = nil

    var date: Date? { calendar?.date(from: self) }
    var isValidDate: Bool { calendar.map { isValidDate(in: $0) } ?? false }

    func isValidDate(in calendar: Calendar) -> Bool {
        guard let date = calendar.date(from: self) else { return false }
        let actual: DateComponents = calendar.dateComponents(in: timeZone ?? calendar.timeZone, from: date)
        return Calendar.Component._numeric.allSatisfy {
            $0 == .nanosecond || value(for: $0) == nil || value(for: $0) == actual.value(for: $0)
        }
    }

    func value(for component: Calendar.Component) -> Int? {
        DateComponents._path(component).flatMap { self[keyPath: $0] }
    }

    mutating func setValue(_ value: Int?, for component: Calendar.Component) {
        if let path = DateComponents._path(component) { self[keyPath: path] = value }
    }

    static func _path(_ component: Calendar.Component) -> WritableKeyPath<DateComponents, Int?>? {
        switch component {
        case .era: return \.era
        case .year: return \.year
        case .month: return \.month
        case .day: return \.day
        case .hour: return \.hour
        case .minute: return \.minute
        case .second: return \.second
        case .nanosecond: return \.nanosecond
        case .weekday: return \.weekday
        case .weekdayOrdinal: return \.weekdayOrdinal
        case .quarter: return \.quarter
        case .weekOfMonth: return \.weekOfMonth
        case .weekOfYear: return \.weekOfYear
        case .yearForWeekOfYear: return \.yearForWeekOfYear
        case .dayOfYear: return \.dayOfYear
        case .calendar, .timeZone: return nil
        }
    }

    var _values: [Int?] { Calendar.Component._numeric.map { value(for: $0) } }

    static func == (lhs: DateComponents, rhs: DateComponents) -> Bool {
        lhs._values == rhs._values && lhs.calendar == rhs.calendar && lhs.timeZone == rhs.timeZone
            && (lhs.isLeapMonth == true) == (rhs.isLeapMonth == true)
    }

    func hash(into hasher: inout Hasher) { hasher.combine(_values) }

    var description: String {
        var text: String = calendar.map { "calendar: \($0) " } ?? ""
        if let zone = timeZone { text += "timeZone: \(zone) " }
        for component in Calendar.Component._numeric {
            if let number = value(for: component) { text += "\(component): \(number) " }
        }
        return text + (isLeapMonth.map { "isLeapMonth: \($0) " } ?? "")
    }

    var debugDescription: String { description }
}

struct DateInterval: Comparable, Hashable, CustomStringConvertible, CustomDebugStringConvertible {
    var start: Date
    var duration: Double

    init(start: Date, duration: Double) {
        _check(duration >= 0, "A DateInterval must not end before it starts")
        self.start = start
        self.duration = duration
    }

    init(start: Date, end: Date) { self.init(start: start, duration: end.timeIntervalSince(start)) }

    var end: Date {
        get { start + duration }
        set { self = DateInterval(start: start, end: newValue) }
    }

    func contains(_ date: Date) -> Bool { start <= date && date <= end }
    func intersects(_ other: DateInterval) -> Bool { start <= other.end && other.start <= end }

    func intersection(with other: DateInterval) -> DateInterval? {
        intersects(other) ? DateInterval(start: max(start, other.start), end: min(end, other.end)) : nil
    }

    static func < (lhs: DateInterval, rhs: DateInterval) -> Bool {
        lhs.start == rhs.start ? lhs.duration < rhs.duration : lhs.start < rhs.start
    }

    var description: String { "\(start) to \(end)" }
    var debugDescription: String { description }
}
