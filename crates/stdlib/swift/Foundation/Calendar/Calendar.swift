// The Gregorian calendar: between dates and their components, and arithmetic in its units.

struct Calendar: Hashable, CustomStringConvertible, CustomDebugStringConvertible {
    enum Identifier {
        case gregorian, iso8601
    }

    enum Component {
        case era, year, month, day, hour, minute, second, nanosecond, weekday, weekdayOrdinal, quarter
        case weekOfMonth, weekOfYear, dayOfYear, yearForWeekOfYear, calendar, timeZone

        /// In the order in which they are printed.
        static var _numeric: [Calendar.Component] {
            [
                .era, .year, .month, .day, .hour, .minute, .second, .nanosecond, .weekday, .weekdayOrdinal, .quarter,
                .weekOfMonth, .weekOfYear, .dayOfYear, .yearForWeekOfYear,
            ]
        }

        /// In the order in which they are added.
        static var _largestFirst: [Calendar.Component] {
            [
                .era, .year, .yearForWeekOfYear, .quarter, .month, .weekOfYear, .weekOfMonth, .day, .dayOfYear,
                .weekday,
                .weekdayOrdinal, .hour, .minute, .second, .nanosecond,
            ]
        }
    }

    enum MatchingPolicy {
        case nextTime, nextTimePreservingSmallerComponents, previousTimePreservingSmallerComponents, strict
    }

    let identifier: Calendar.Identifier
    var locale: Locale? = Locale(identifier: "")
    var timeZone: TimeZone = TimeZone.current
    var _firstWeekday: Int? = nil
    var _minimumDaysInFirstWeek: Int? = nil

    init(identifier: Calendar.Identifier) { self.identifier = identifier }

    static var current: Calendar {
        var calendar = Calendar(identifier: .gregorian)
        calendar.locale = Locale.current
        return calendar
    }

    static var autoupdatingCurrent: Calendar { current }

    var description: String {
        "\(identifier) (\(identifier)) locale: \(locale?.identifier ?? "") time zone: \(timeZone) "
            + "firstWeekday: \(firstWeekday) minDaysInFirstWeek: \(minimumDaysInFirstWeek)"
    }

    var debugDescription: String { description }
}

// MARK: Weeks and names

extension Calendar {
    /// Nil if there is no locale.
    var _dialect: Locale._Dialect? { locale?.identifier.isEmpty == false ? locale!._dialect : nil }

    var firstWeekday: Int {
        get { _firstWeekday ?? (identifier == .iso8601 || _dialect == .world || _dialect == .british ? 2 : 1) }
        set { _firstWeekday = newValue }
    }

    var minimumDaysInFirstWeek: Int {
        get { _minimumDaysInFirstWeek ?? (identifier == .iso8601 || _dialect == .british ? 4 : 1) }
        set { _minimumDaysInFirstWeek = newValue }
    }

    func _daysIntoWeek(_ weekday: Int) -> Int { _floorRemainder(weekday - firstWeekday, 7) }

    /// The day on which the first week of a month, or of a year, starts.
    func _firstWeek(year: Int, month: Int = 1) -> Int {
        let first: Int = _dayNumber(year: year, month: month)
        let before: Int = _daysIntoWeek(_weekday(ofDay: first))
        return first - before + (7 - before < minimumDaysInFirstWeek ? 7 : 0)
    }

    func _yearOfWeek(_ time: _LocalTime) -> Int {
        time.dayNumber >= _firstWeek(year: time.year + 1)
            ? time.year + 1 : time.dayNumber >= _firstWeek(year: time.year) ? time.year : time.year - 1
    }

    var monthSymbols: [String] { _dialect == nil ? (1...12).map { "M" + _padded($0, 2) } : _EnglishNames.months }
    var shortMonthSymbols: [String] { _EnglishNames.shortened(monthSymbols, to: 3) }
    var weekdaySymbols: [String] { _EnglishNames.shortened(_EnglishNames.weekdays, to: _dialect == nil ? 3 : 9) }
    var shortWeekdaySymbols: [String] { _EnglishNames.shortened(weekdaySymbols, to: 3) }
    var veryShortWeekdaySymbols: [String] { _EnglishNames.shortened(weekdaySymbols, to: 1) }
}

// MARK: Components

extension Calendar {
    func component(_ component: Calendar.Component, from date: Date) -> Int {
        _value(of: component, _LocalTime(date, in: timeZone))
    }

    func _value(of component: Calendar.Component, _ time: _LocalTime) -> Int {
        switch component {
        case .era: return time.year > 0 ? 1 : 0
        case .year: return time.yearOfEra
        case .month: return time.month
        case .day: return time.day
        case .hour: return time.hour
        case .minute: return time.minute
        case .second: return time.second
        case .nanosecond: return Int(time.fraction * 1e9)
        case .weekday: return time.weekday
        case .weekdayOrdinal: return (time.day + 6) / 7
        case .quarter: return (time.month + 2) / 3
        case .weekOfMonth: return _floorDivide(time.dayNumber - _firstWeek(year: time.year, month: time.month), 7) + 1
        case .weekOfYear: return (time.dayNumber - _firstWeek(year: _yearOfWeek(time))) / 7 + 1
        case .dayOfYear: return time.dayOfYear
        case .yearForWeekOfYear: return _yearOfWeek(time)
        case .calendar, .timeZone: return 0
        }
    }

    func dateComponents(_ components: Set<Calendar.Component>, from date: Date) -> DateComponents {
        let time = _LocalTime(date, in: timeZone)
        var result = DateComponents()
        for component in components { result.setValue(_value(of: component, time), for: component) }
        if components.contains(.calendar) { result.calendar = self }
        if components.contains(.timeZone) { result.timeZone = timeZone }
        if components.contains(.month) { result.isLeapMonth = false }
        return result
    }

    func dateComponents(in timeZone: TimeZone, from date: Date) -> DateComponents {
        var there: Calendar = self
        there.timeZone = timeZone
        var result: DateComponents = there.dateComponents(Set(Calendar.Component._numeric + [.timeZone]), from: date)
        result.calendar = self
        return result
    }

    func date(from components: DateComponents) -> Date? {
        let second: Int = (components.hour ?? 0) * 3600 + (components.minute ?? 0) * 60 + (components.second ?? 0)
        let fraction: Double = Double(components.nanosecond ?? 0) / 1e9
        return Date(_day: _day(of: components), second: second, fraction: fraction, in: components.timeZone ?? timeZone)
    }

    func _day(of parts: DateComponents) -> Int {
        let yearOfEra: Int = parts.year ?? parts.yearForWeekOfYear ?? 1
        let (year, month): (Int, Int) = (parts.era == 0 ? 1 - yearOfEra : yearOfEra, parts.month ?? 1)
        if let day = parts.day { return _dayNumber(year: year, month: month, day: day) }
        if let day = parts.dayOfYear { return _dayNumber(year: year, day: day) }
        if let week = parts.weekOfYear, parts.weekday != nil || parts.yearForWeekOfYear != nil {
            let start: Int = _firstWeek(year: parts.yearForWeekOfYear ?? year)
            return start + 7 * (week - 1) + _daysIntoWeek(parts.weekday ?? firstWeekday)
        }
        if parts.yearForWeekOfYear != nil { _unsupported("a yearForWeekOfYear without a weekOfYear") }
        if let weekday = parts.weekday, let ordinal = parts.weekdayOrdinal {
            let first: Int = _dayNumber(year: year, month: ordinal < 0 ? month + 1 : month)
            return first + _floorRemainder(weekday - _weekday(ofDay: first), 7) + 7
                * (ordinal < 0 ? ordinal : ordinal - 1)
        }
        if let weekday = parts.weekday, let week = parts.weekOfMonth {
            return _firstWeek(year: year, month: month) + 7 * (week - 1) + _daysIntoWeek(weekday)
        }
        return _dayNumber(year: year, month: month)
    }

    func date(bySettingHour hour: Int, minute: Int, second: Int, of date: Date) -> Date? {
        guard (0..<24).contains(hour), (0..<60).contains(minute), (0..<60).contains(second) else { return nil }
        let day: Int = _LocalTime(date, in: timeZone).dayNumber
        return Date(_day: day, second: hour * 3600 + minute * 60 + second, in: timeZone)
    }

    /// For a time of day, on any day or on a day of the week or month that is sure to come.
    func nextDate(after date: Date, matching components: DateComponents, matchingPolicy: Calendar.MatchingPolicy)
        -> Date?
    {
        let (hour, minute, second) = (components.hour, components.minute, components.second)
        let simple = DateComponents(
            month: components.month, day: components.day, hour: hour, minute: minute, second: second,
            weekday: components.weekday)
        let hasDay: Bool = components.day != nil || components.weekday != nil
        let hasTime: Bool = hour != nil && components.month == nil || hasDay && (hour != nil || minute ?? second == nil)
        if simple != components || !hasTime || components.day ?? 1 > 28 { _unsupported("a search for \(components)") }
        let today: Int = _LocalTime(date, in: timeZone).dayNumber
        // The weekdays of dates repeat within forty years.
        for day in today..<today + 40 * 366 {
            let start = Date(_day: day, in: timeZone)
            let time = _LocalTime(start, in: timeZone)
            guard components.month ?? time.month == time.month, components.day ?? time.day == time.day,
                components.weekday ?? time.weekday == time.weekday,
                let found = self.date(bySettingHour: hour ?? 0, minute: minute ?? 0, second: second ?? 0, of: start)
            else { continue }
            if found > date { return found }
        }
        return nil
    }
}

// MARK: Arithmetic

extension Calendar.Component {
    /// The usual length in seconds. Foundation adds and counts no eras or quarters.
    var _length: Double {
        switch self {
        case .year: return 31_556_952
        case .month: return 2_629_746
        case .weekOfYear, .weekOfMonth, .weekdayOrdinal: return 604_800
        case .day, .dayOfYear, .weekday: return 86400
        case .hour: return 3600
        case .minute: return 60
        case .second: return 1
        case .nanosecond: return 1e-9
        case .era, .quarter, .calendar, .timeZone: return 0
        case .yearForWeekOfYear: _unsupported("arithmetic in yearForWeekOfYear")
        }
    }
}

extension Calendar {
    func date(byAdding component: Calendar.Component, value: Int, to date: Date, wrappingComponents: Bool = false)
        -> Date?
    {
        _check(!wrappingComponents, "not supported: wrappingComponents")
        return _adding(value, component, to: date)
    }

    func date(byAdding components: DateComponents, to date: Date) -> Date? {
        var sum: Date = date
        for unit in Calendar.Component._largestFirst { sum = _adding(components.value(for: unit) ?? 0, unit, to: sum) }
        return sum
    }

    /// Days and longer units keep the time of day. A day that the new month lacks becomes its last.
    func _adding(_ count: Int, _ unit: Calendar.Component, to date: Date) -> Date {
        if count == 0 { return date }
        if unit._length < 86400 { return date + Double(count) * unit._length }
        let time = _LocalTime(date, in: timeZone)
        var day: Int = time.dayNumber + count * Int(unit._length / 86400)
        if unit == .year || unit == .month {
            let month: Int = time.month + (unit == .year ? 12 * count : count)
            let last: Int = _dayNumber(year: time.year, month: month + 1) - 1
            day = min(_dayNumber(year: time.year, month: month, day: time.day), last)
        }
        return Date(_day: day, second: time.secondOfDay, fraction: time.fraction, in: timeZone)
    }

    /// As many of each unit as fit in what the larger ones leave.
    func dateComponents(_ components: Set<Calendar.Component>, from start: Date, to end: Date) -> DateComponents {
        let direction: Int = end < start ? -1 : 1
        var result = DateComponents()
        var reached: Date = start
        for unit in Calendar.Component._largestFirst where components.contains(unit) {
            let left: Double = end.timeIntervalSince(reached)
            var count: Int = unit._length == 0 ? 0 : Int(unit == .nanosecond ? left * 1e9 : left / unit._length)
            if unit._length >= 86400 {
                count += 2 * direction
                while _adding(count, unit, to: reached).timeIntervalSince(end) * Double(direction) > 0 {
                    count -= direction
                }
            }
            result.setValue(Int(Int32(clamping: count)), for: unit)
            reached = _adding(count, unit, to: reached)
        }
        return result
    }

    func dateComponents(_ components: Set<Calendar.Component>, from start: DateComponents, to end: DateComponents)
        -> DateComponents
    {
        dateComponents(components, from: date(from: start)!, to: date(from: end)!)
    }
}

// MARK: Periods

extension Calendar {
    func startOfDay(for date: Date) -> Date { Date(_day: _LocalTime(date, in: timeZone).dayNumber, in: timeZone) }

    func dateInterval(of component: Calendar.Component, for date: Date) -> DateInterval? {
        let time = _LocalTime(date, in: timeZone)
        var first: Int = time.dayNumber
        let next: Int
        switch component {
        case .year, .quarter, .month:
            let months: Int = component == .year ? 12 : component == .quarter ? 3 : 1
            let month: Int = time.month - (time.month - 1) % months
            first = _dayNumber(year: time.year, month: month)
            next = _dayNumber(year: time.year, month: month + months)
        case .weekOfYear, .weekOfMonth:
            first -= _daysIntoWeek(time.weekday)
            next = first + 7
        case .day, .dayOfYear, .weekday, .weekdayOrdinal: next = first + 1
        case .hour, .minute, .second:
            let start: Date = date - time.fraction - Double(time.secondOfDay % Int(component._length))
            return DateInterval(start: start, duration: component._length)
        default: _unsupported("an interval of one \(component)")
        }
        return DateInterval(start: Date(_day: first, in: timeZone), end: Date(_day: next, in: timeZone))
    }

    func range(of smaller: Calendar.Component, in larger: Calendar.Component, for date: Date) -> Range<Int>? {
        let time = _LocalTime(date, in: timeZone)
        switch (smaller, larger) {
        case (.day, .month): return 1..<_daysInMonth(year: time.year, month: time.month) + 1
        case (.day, .year): return 1..<_dayNumber(year: time.year + 1) - _dayNumber(year: time.year) + 1
        case (.month, .year): return 1..<13
        case (.hour, .day): return 0..<24
        case (.minute, .hour), (.second, .minute): return 0..<60
        default: _unsupported("the range of \(smaller) in \(larger)")
        }
    }

    func ordinality(of smaller: Calendar.Component, in larger: Calendar.Component, for date: Date) -> Int? {
        switch (smaller, larger) {
        case (.day, .year): return component(.dayOfYear, from: date)
        case (.day, .month), (.month, .year), (.quarter, .year): return component(smaller, from: date)
        default: _unsupported("the ordinality of \(smaller) in \(larger)")
        }
    }

    func compare(_ first: Date, to second: Date, toGranularity unit: Calendar.Component) -> ComparisonResult {
        dateInterval(of: unit, for: first)!.start.compare(dateInterval(of: unit, for: second)!.start)
    }

    func isDate(_ first: Date, equalTo second: Date, toGranularity unit: Calendar.Component) -> Bool {
        compare(first, to: second, toGranularity: unit) == .orderedSame
    }

    func isDate(_ first: Date, inSameDayAs second: Date) -> Bool { startOfDay(for: first) == startOfDay(for: second) }
    func isDateInToday(_ date: Date) -> Bool { isDate(date, inSameDayAs: Date()) }
    func isDateInTomorrow(_ date: Date) -> Bool { isDateInToday(_adding(-1, .day, to: date)) }
    func isDateInYesterday(_ date: Date) -> Bool { isDateInToday(_adding(1, .day, to: date)) }
    func isDateInWeekend(_ date: Date) -> Bool { component(.weekday, from: date) % 6 == 1 }
}
