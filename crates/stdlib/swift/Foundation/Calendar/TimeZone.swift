// Time zones. The rules of a named one are those that the system has installed.

@_extern("tcc_zone_offset") func _zoneOffset(_ path: UnsafePointer<CChar>, _ secondsSince1970: Int) -> Int
@_extern("readlink") func _readLink(_ path: UnsafePointer<CChar>, _ target: UnsafeMutablePointer<CChar>, _ size: Int)
    -> Int

struct TimeZone: Hashable, CustomStringConvertible, CustomDebugStringConvertible {
    let identifier: String
    let description: String
    /// Nil for a zone that has rules.
    let _fixedOffset: Int?

    static var _folder: String { "/usr/share/zoneinfo/" }

    init(_fixed identifier: String, offset: Int, description: String) {
        self.identifier = identifier
        self.description = description
        _fixedOffset = offset
    }

    init?(secondsFromGMT seconds: Int) {
        if abs(seconds) > 18 * 3600 { return nil }
        let name: String = seconds == 0 ? "GMT" : "GMT" + _offsetText(seconds, separator: "")
        self.init(_fixed: name, offset: seconds, description: "GMT (\(seconds))")
    }

    init?(identifier: String) {
        var reader = _DateReader(rest: identifier[...])
        if identifier == "GMT" {
            self = .gmt
        } else if identifier == "Etc/UTC" {
            self.init(_fixed: identifier, offset: 0, description: identifier)
        } else if identifier.hasPrefix("GMT") || identifier.hasPrefix("UTC") {
            guard let offset = reader.offset(), reader.rest.isEmpty, let zone = TimeZone(secondsFromGMT: offset) else {
                return nil
            }
            self.init(_fixed: zone.identifier, offset: offset, description: zone.identifier)
        } else {
            if access(TimeZone._folder, F_OK) != 0 { _unsupported("a named time zone, without " + TimeZone._folder) }
            if FileHandle(forReadingAtPath: TimeZone._folder + identifier) == nil { return nil }
            self.identifier = identifier
            description = identifier
            _fixedOffset = nil
        }
    }

    init?(abbreviation: String) {
        switch abbreviation {
        case "EST", "EDT": self.init(identifier: "America/New_York")
        case "CST", "CDT": self.init(identifier: "America/Chicago")
        case "PST", "PDT": self.init(identifier: "America/Los_Angeles")
        case "CET", "CEST": self.init(identifier: "Europe/Paris")
        case "JST": self.init(identifier: "Asia/Tokyo")
        case "KST": self.init(identifier: "Asia/Seoul")
        case _ where abbreviation.hasPrefix("GMT") || abbreviation == "UTC": self.init(identifier: abbreviation)
        default: _unsupported("the time zone '\(abbreviation)'")
        }
    }

    static var gmt: TimeZone { TimeZone(secondsFromGMT: 0)! }
    static var autoupdatingCurrent: TimeZone { current }
    static let current: TimeZone = TimeZone(identifier: _systemName) ?? .gmt

    static var _systemName: String {
        if let name = getenv("TZ") { return String(cString: name) }
        var target = [CChar](repeating: 0, count: 256)
        _ = _readLink("/etc/localtime", &target, 255)
        return String(cString: target).components(separatedBy: "zoneinfo/").last!
    }

    var debugDescription: String { description }

    func secondsFromGMT(for date: Date = Date()) -> Int { _offset(at: date._seconds) }
    func _offset(at seconds: Int) -> Int { _fixedOffset ?? _zoneOffset(TimeZone._folder + identifier, seconds) }

    /// When the clocks show a time. One that they show twice is the first; one that they skip has the earlier offset.
    func _instant(showing local: Int) -> Int {
        let before: Int = _offset(at: local - 86400)
        let after: Int = _offset(at: local + 86400)
        let isAfter: Bool = _offset(at: local - before) != before && _offset(at: local - after) == after
        return local - (isAfter ? after : before)
    }

    static func == (lhs: TimeZone, rhs: TimeZone) -> Bool { lhs.identifier == rhs.identifier }
    func hash(into hasher: inout Hasher) { hasher.combine(identifier) }
}

/// Such as `+05:30`.
func _offsetText(_ seconds: Int, separator: String) -> String {
    (seconds < 0 ? "-" : "+") + _padded(abs(seconds) / 3600, 2) + separator + _padded(abs(seconds) / 60 % 60, 2)
}

func _padded(_ number: Int, _ width: Int) -> String {
    let digits = String(number)
    return _stringRepeat("0", max(0, width - digits._size)) + digits
}
