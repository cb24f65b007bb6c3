// Days, numbered from the first of January 1970. Those before 15 October 1582 have Julian dates, as in Foundation.

func _floorDivide(_ dividend: Int, _ divisor: Int) -> Int { (dividend - _floorRemainder(dividend, divisor)) / divisor }
func _floorRemainder(_ dividend: Int, _ divisor: Int) -> Int { (dividend % divisor + divisor) % divisor }

/// The month and day may be out of range. The year before 1 is 0.
func _dayNumber(year: Int, month: Int = 1, day: Int = 1) -> Int {
    // With years that start in March, the leap day comes last.
    let years: Int = year + _floorDivide(month - 3, 12)
    let inYear: Int = (153 * _floorRemainder(month - 3, 12) + 2) / 5 + day - 1
    let julian: Int = 365 * years + _floorDivide(years, 4) + inYear - 719_470
    let gregorian: Int = julian - _floorDivide(years, 100) + _floorDivide(years, 400) + 2
    return gregorian >= -141_427 ? gregorian : julian
}

func _daysInMonth(year: Int, month: Int) -> Int {
    _dayNumber(year: year, month: month + 1) - _dayNumber(year: year, month: month)
}

/// Sunday is 1.
func _weekday(ofDay number: Int) -> Int { _floorRemainder(number + 4, 7) + 1 }

/// What the calendar and clock of a time zone show at an instant.
struct _LocalTime {
    let dayNumber: Int
    let year: Int
    let month: Int
    let day: Int
    let secondOfDay: Int
    let fraction: Double
    let offset: Int

    init(_ date: Date, in zone: TimeZone) {
        offset = zone.secondsFromGMT(for: date)
        dayNumber = _floorDivide(date._seconds + offset, 86400)
        secondOfDay = _floorRemainder(date._seconds + offset, 86400)
        fraction = date.timeIntervalSinceReferenceDate - date.timeIntervalSinceReferenceDate.rounded(.down)
        // A guess that is never too late, in months since the year 0.
        var months: Int = Int(Double(dayNumber + 719_528) / 30.4375) - 2
        while _dayNumber(year: 0, month: months + 2) <= dayNumber { months += 1 }
        year = _floorDivide(months, 12)
        month = _floorRemainder(months, 12) + 1
        let first: Int = _dayNumber(year: year, month: month)
        let isAfterGap: Bool = year == 1582 && month == 10 && dayNumber - first >= 4
        day = dayNumber - first + (isAfterGap ? 11 : 1)
    }

    var yearOfEra: Int { year > 0 ? year : 1 - year }
    var dayOfYear: Int { dayNumber - _dayNumber(year: year) + 1 }
    var weekday: Int { _weekday(ofDay: dayNumber) }
    var hour: Int { secondOfDay / 3600 }
    var minute: Int { secondOfDay / 60 % 60 }
    var second: Int { secondOfDay % 60 }
}

extension Date {
    /// Whole seconds since 1970.
    var _seconds: Int { Int(timeIntervalSinceReferenceDate.rounded(.down)) + 978_307_200 }

    init(_day number: Int, second: Int = 0, fraction: Double = 0, in zone: TimeZone) {
        let seconds: Int = zone._instant(showing: number * 86400 + second)
        self.init(timeIntervalSinceReferenceDate: Double(seconds - 978_307_200) + fraction)
    }
}

enum _EnglishNames {
    static var months: [String] {
        _words("January February March April May June July August September October November December")
    }

    static var weekdays: [String] { _words("Sunday Monday Tuesday Wednesday Thursday Friday Saturday") }

    static func shortened(_ names: [String], to length: Int) -> [String] { names.map { $0.prefix(length)._text } }
}

func _words(_ text: String) -> [String] { text.components(separatedBy: " ") }
