// Components, arithmetic and periods, at many dates and in zones with and without rules.
import Foundation

func line(_ items: Any?...) { print(items.map { $0.map { "\($0)" } ?? "nil" }.joined(separator: " | ")) }
var calendar = Calendar(identifier: .gregorian)
calendar.timeZone = TimeZone(identifier: "UTC")!
func at(_ year: Int, _ month: Int, _ day: Int, _ hour: Int = 0, _ minute: Int = 0) -> Date {
    calendar.date(from: DateComponents(year: year, month: month, day: day, hour: hour, minute: minute))!
}

let units: [Calendar.Component] = [.year, .month, .weekOfYear, .day, .hour, .minute, .second, .weekday, .weekdayOrdinal, .quarter, .weekOfMonth]
let dates = [at(2024, 1, 31, 10, 20) + 30.25, at(2024, 2, 29), at(2021, 1, 1), at(2024, 12, 30, 23), at(1969, 12, 31, 5), at(1900, 3, 5), at(1500, 2, 29), at(2023, 14, 0)]
for (date, other) in zip(dates, dates.dropFirst() + [at(2024, 2, 28)]) {
    line(date, calendar.dateComponents(Set(units + [.era, .nanosecond, .yearForWeekOfYear]), from: date))
    line(units.map { calendar.date(byAdding: $0, value: -13, to: date)! })
    line(units.dropLast(5).map { calendar.dateComponents([$0], from: date, to: other) }, calendar.dateComponents([.year, .month, .day, .hour], from: other, to: date))
    line([.year, .quarter, .month, .weekOfYear, .day, .hour].map { calendar.dateInterval(of: $0, for: date)! })
    line(calendar.range(of: .day, in: .month, for: date), calendar.ordinality(of: .day, in: .year, for: date), calendar.isDateInWeekend(date),
         calendar.date(byAdding: DateComponents(year: 1, month: 1, day: -1, hour: 30), to: date), calendar.date(bySettingHour: 3, minute: 4, second: 5, of: date),
         calendar.isDate(date, inSameDayAs: date + 4000), calendar.compare(date, to: other, toGranularity: .year).rawValue)
}
for parts in [DateComponents(hour: 3), DateComponents(year: 2023, month: 11, weekday: 5, weekdayOrdinal: 4), DateComponents(year: 2023, month: 5, weekday: 2, weekdayOrdinal: -1),
              DateComponents(weekOfYear: 3, yearForWeekOfYear: 2023), DateComponents(year: 2023, weekday: 3, weekOfYear: 5), DateComponents(year: 2023, month: 2, day: 30),
              DateComponents(year: 2023, month: 3, weekday: 1, weekOfMonth: 2), DateComponents(year: 1582, month: 10, day: 10), DateComponents(year: 0)] {
    line(calendar.date(from: parts), parts.isValidDate(in: calendar), parts.date)
}
for wanted in [DateComponents(weekday: 2), DateComponents(hour: 9, minute: 30), DateComponents(month: 12, day: 25), DateComponents(day: 13, weekday: 6)] {
    line(calendar.nextDate(after: dates[0], matching: wanted, matchingPolicy: .nextTime))
}
line(calendar, calendar.monthSymbols[0], calendar.weekdaySymbols[0], Calendar.current.monthSymbols[8], Calendar.current.shortWeekdaySymbols, Calendar.current.firstWeekday)
line(calendar.dateComponents(in: .gmt, from: dates[1]), calendar.dateComponents([.year, .month], from: dates[1]) == DateComponents(year: 2024, month: 2))

// Every 97th day of eight centuries, in ISO weeks.
var iso = Calendar(identifier: .iso8601), checksum = 0
iso.timeZone = calendar.timeZone
for day in stride(from: -200_000, to: 100_000, by: 97) {
    let parts = iso.dateComponents([.year, .month, .day, .weekOfYear, .weekOfMonth, .yearForWeekOfYear], from: Date(timeIntervalSince1970: Double(day) * 86400))
    if parts.year != 1582 { for value in [parts.year, parts.month, parts.day, parts.weekOfYear, parts.weekOfMonth, parts.yearForWeekOfYear] { checksum = checksum &* 31 &+ value! } }
}
print(checksum)

for zone in [TimeZone(identifier: "GMT"), TimeZone(abbreviation: "UTC"), TimeZone(secondsFromGMT: -19800), TimeZone(identifier: "GMT+9"), TimeZone(secondsFromGMT: 100_000)] {
    line(zone, zone?.identifier, zone?.secondsFromGMT())
}
calendar.timeZone = TimeZone(secondsFromGMT: 9 * 3600)!
line(calendar.startOfDay(for: dates[3]), calendar.component(.day, from: dates[3]), at(2024, 1, 1))
let week = DateInterval(start: dates[1], duration: 604_800)
line(week.contains(dates[1] + 5), week.intersection(with: DateInterval(start: dates[1] + 60, end: dates[3])))
