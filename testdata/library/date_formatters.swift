// Writing and reading dates by pattern, by style and in ISO 8601.
import Foundation

let date = Date(timeIntervalSince1970: 1_695_050_709.25)
let formatter = DateFormatter()
formatter.timeZone = TimeZone(identifier: "UTC")
for name in ["en_001", "en_US", "en_US_POSIX", "en_GB"] {
    formatter.locale = Locale(identifier: name)
    for style in [DateFormatter.Style.short, .medium, .long, .full] {
        (formatter.dateStyle, formatter.timeStyle) = (style, style)
        print(formatter.string(from: date), formatter.date(from: formatter.string(from: date).replacing("Greenwich Mean Time", with: "GMT")) as Any)
    }
    formatter.dateFormat = "G y yy yyyyy Y u Q QQQ M MM MMM MMMM MMMMM LLL w W d dd D F E EEEE EEEEE EEEEEE e eee c a h hh H k K m s S SS SSSSSS 'o''c' '' 年"
    for later in [0, 9_016_491, 9_059_690.7496, 0.7494, 0.123] { print(formatter.string(from: date + later)) }
}
formatter.dateFormat = "HH:mm Z ZZZZ ZZZZZ X XX XXX x xx xxx"
for offset in [0, 19800, -3600] {
    formatter.timeZone = TimeZone(secondsFromGMT: offset)
    print(formatter.string(from: date))
}

formatter.timeZone = .gmt
formatter.locale = Locale(identifier: "en_US_POSIX")
for (pattern, texts) in [
    ("yyyy-MM-dd", ["2023-02-30", "2024-2-29", "2023/02/03", "23-02-03", "2023-02-03 x", " 2023-02-03 ", "2023-13-01", "20230203", "2023-Feb-03", "",
                    "2023-02", "2023 02 03", "abc", "2023-02-03T10:00:00", "03/02/2023", "2023-00-10", "2023--02-03", "2023 - 02 - 03"]),
    ("yyyyMMdd", ["20230203", "202302031"]), ("HH:mm", ["9:05", "24:00", "23:60", "0905", "9.05"]),
    ("h:mm a", ["12:05 AM", "1:05pm", "1:05 pm", "13:05 PM", "0:05 PM", "1:05"]), ("hh:mm:ssa", ["07:05:45PM", "12:05:45 PM"]), ("hh:mm", ["12:30"]),
    ("dd/MM/yy", ["01/02/49", "01/02/50", "01/02/2003"]), ("MMM d, yyyy", ["sep 3, 2023", "Sept 3, 2023", "September 3, 2023", "9 3, 2023", "Jan 3 2023"]),
    ("EEE, dd MMM yyyy HH:mm:ss Z", ["Mon, 03 Jan 2023 10:00:00 +0100", "Tuesday, 03 Jan 2023 10:00:00 GMT", "Tue, 03 Jan 2023 10:00:00 -01:30"]),
    ("yyyy-MM-dd'T'HH:mm:ss.SSS", ["2023-01-01T00:00:00.5", "2023-01-01T00:00:00.123456", "2023-01-01 00:00:00.5"]),
    ("yyyy-MM-dd HH:mm", ["2023-01-01", "2023-01-01  10:00", "2023-01-01T10:00"]), ("MM-dd", ["02-29"]),
] {
    formatter.dateFormat = pattern
    print(pattern, texts.map { formatter.date(from: $0)?.timeIntervalSince1970.description ?? "nil" })
}

let iso = ISO8601DateFormatter()
print(date.ISO8601Format(), ["2023-01-02T03:04:05Z", "2023-01-02T03:04:05+01:00", "2023-01-02T03:04:05.5Z", "2023-01-02", "2023-02-30T03:04:05Zx"].map(iso.date(from:)))
iso.timeZone = TimeZone(secondsFromGMT: 3600)
for options: ISO8601DateFormatter.Options in [.withFullDate, [.withInternetDateTime, .withFractionalSeconds], .withFullTime, [.withYear, .withMonth, .withDay, .withTime, .withTimeZone]] {
    iso.formatOptions = options
    print(iso.string(from: date), iso.date(from: iso.string(from: date)) as Any)
}

let (encoder, decoder) = (JSONEncoder(), JSONDecoder())
(encoder.dateEncodingStrategy, decoder.dateDecodingStrategy) = (.iso8601, .formatted(formatter))
let json = try encoder.encode([date])
print(String(decoding: json, as: UTF8.self), Result { try decoder.decode([Date].self, from: json) }.mapError { $0 as! DecodingError })
