// Points in time.

typealias TimeInterval = Double
typealias NSDate = Date

struct Date: Strideable, Hashable, CustomStringConvertible, CustomDebugStringConvertible {
    typealias Stride = Double

    /// Seconds since the start of 2001.
    var timeIntervalSinceReferenceDate: Double

    init(timeIntervalSinceReferenceDate interval: Double) { timeIntervalSinceReferenceDate = interval }
    init(timeIntervalSince1970 interval: Double) {
        timeIntervalSinceReferenceDate = interval - Date.timeIntervalBetween1970AndReferenceDate
    }
    init() { self.init(timeIntervalSince1970: Double(_nanoseconds(on: CLOCK_REALTIME)) / 1e9) }
    init(timeIntervalSinceNow interval: Double) { self = Date() + interval }
    init(timeInterval: Double, since date: Date) { self = date + timeInterval }

    static var timeIntervalBetween1970AndReferenceDate: Double { 978_307_200 }
    static var timeIntervalSinceReferenceDate: Double { Date().timeIntervalSinceReferenceDate }
    static var now: Date { Date() }
    static var distantPast: Date { Date(timeIntervalSinceReferenceDate: -63_114_076_800) }
    static var distantFuture: Date { Date(timeIntervalSinceReferenceDate: 63_113_904_000) }

    var timeIntervalSince1970: Double { timeIntervalSinceReferenceDate + Date.timeIntervalBetween1970AndReferenceDate }
    var timeIntervalSinceNow: Double { timeIntervalSince(Date()) }
    func timeIntervalSince(_ date: Date) -> Double {
        timeIntervalSinceReferenceDate - date.timeIntervalSinceReferenceDate
    }
    func distance(to other: Date) -> Double { other.timeIntervalSince(self) }
    func advanced(by n: Double) -> Date { self + n }
    func addingTimeInterval(_ interval: Double) -> Date { self + interval }
    mutating func addTimeInterval(_ interval: Double) { self += interval }
    func compare(_ other: Date) -> ComparisonResult { ComparisonResult(_comparing: self, other) }

    static func == (lhs: Date, rhs: Date) -> Bool {
        lhs.timeIntervalSinceReferenceDate == rhs.timeIntervalSinceReferenceDate
    }
    static func < (lhs: Date, rhs: Date) -> Bool {
        lhs.timeIntervalSinceReferenceDate < rhs.timeIntervalSinceReferenceDate
    }
    static func + (lhs: Date, rhs: Double) -> Date {
        Date(timeIntervalSinceReferenceDate: lhs.timeIntervalSinceReferenceDate + rhs)
    }
    static func - (lhs: Date, rhs: Double) -> Date { lhs + -rhs }
    static func += (lhs: inout Date, rhs: Double) { lhs = lhs + rhs }
    static func -= (lhs: inout Date, rhs: Double) { lhs = lhs - rhs }

    var description: String {
        Date.distantPast <= self && self <= Date.distantFuture ? _utcText(_seconds) : "<description unavailable>"
    }
    var debugDescription: String { description }
}

@_extern("tcc_utc_text") func _utcText(_ secondsSince1970: Int) -> String

// MARK: Dispatch's clock

enum DispatchTimeInterval: Equatable {
    case seconds(Int), milliseconds(Int), microseconds(Int), nanoseconds(Int), never

    var _nanoseconds: Int {
        switch self {
        case .seconds(let count): return count * 1_000_000_000
        case .milliseconds(let count): return count * 1_000_000
        case .microseconds(let count): return count * 1000
        case .nanoseconds(let count): return count
        case .never: return Int.max
        }
    }

    static func == (lhs: DispatchTimeInterval, rhs: DispatchTimeInterval) -> Bool {
        lhs._nanoseconds == rhs._nanoseconds
    }
}

struct DispatchTime: Comparable {
    let uptimeNanoseconds: UInt64

    static func now() -> DispatchTime { DispatchTime(uptimeNanoseconds: UInt64(_nanoseconds(on: CLOCK_MONOTONIC))) }

    var rawValue: UInt64 { uptimeNanoseconds }

    func distance(to other: DispatchTime) -> DispatchTimeInterval {
        .nanoseconds(Int(truncatingIfNeeded: other.uptimeNanoseconds &- uptimeNanoseconds))
    }

    static func < (lhs: DispatchTime, rhs: DispatchTime) -> Bool { lhs.uptimeNanoseconds < rhs.uptimeNanoseconds }
    static func + (time: DispatchTime, seconds: Double) -> DispatchTime {
        time + DispatchTimeInterval.nanoseconds(Int(seconds * 1e9))
    }

    static func + (time: DispatchTime, interval: DispatchTimeInterval) -> DispatchTime {
        DispatchTime(uptimeNanoseconds: time.uptimeNanoseconds &+ UInt64(truncatingIfNeeded: interval._nanoseconds))
    }
}

var NSEC_PER_SEC: UInt64 { 1_000_000_000 }
var NSEC_PER_MSEC: UInt64 { 1_000_000 }
var NSEC_PER_USEC: UInt64 { 1000 }
var USEC_PER_SEC: UInt64 { 1_000_000 }
