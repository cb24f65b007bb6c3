// Lengths of time, and the clocks that measure them.

struct Duration: AdditiveArithmetic, Comparable, Hashable, CustomStringConvertible, _Childless {
    /// Units of 10^-18 seconds. Ten seconds of them are too many for an `Int`.
    let _attoseconds: BigInt

    init(_attoseconds: BigInt) { self._attoseconds = _attoseconds }

    init(secondsComponent: Int64, attosecondsComponent: Int64) {
        _attoseconds = Duration.seconds(secondsComponent)._attoseconds + BigInt(attosecondsComponent)
    }

    static var zero: Duration { Duration(_attoseconds: BigInt.zero) }
    static func _unit(_ attoseconds: Int) -> Duration { Duration(_attoseconds: BigInt(attoseconds)) }

    static func seconds<T: BinaryInteger>(_ count: T) -> Duration { _unit(1_000_000_000_000_000_000) * count }
    static func milliseconds<T: BinaryInteger>(_ count: T) -> Duration { _unit(1_000_000_000_000_000) * count }
    static func microseconds<T: BinaryInteger>(_ count: T) -> Duration { _unit(1_000_000_000_000) * count }
    static func nanoseconds<T: BinaryInteger>(_ count: T) -> Duration { _unit(1_000_000_000) * count }
    static func seconds(_ count: Double) -> Duration { seconds(1 as Int) * count }
    static func milliseconds(_ count: Double) -> Duration { milliseconds(1 as Int) * count }
    static func microseconds(_ count: Double) -> Duration { microseconds(1 as Int) * count }

    var components: (seconds: Int64, attoseconds: Int64) {
        let second: BigInt = Duration.seconds(1 as Int)._attoseconds
        return (seconds: Int64(_attoseconds / second), attoseconds: Int64(_attoseconds % second))
    }

    var description: String { "\(Double(_attoseconds) / 1e18) seconds" }

    static func < (lhs: Duration, rhs: Duration) -> Bool { lhs._attoseconds < rhs._attoseconds }
    static func + (lhs: Duration, rhs: Duration) -> Duration {
        Duration(_attoseconds: lhs._attoseconds + rhs._attoseconds)
    }
    static func - (lhs: Duration, rhs: Duration) -> Duration {
        Duration(_attoseconds: lhs._attoseconds - rhs._attoseconds)
    }
    static func * <T: BinaryInteger>(lhs: Duration, rhs: T) -> Duration {
        Duration(_attoseconds: lhs._attoseconds * BigInt(rhs))
    }
    static func / <T: BinaryInteger>(lhs: Duration, rhs: T) -> Duration {
        Duration(_attoseconds: lhs._attoseconds / BigInt(rhs))
    }
    static func / (lhs: Duration, rhs: Double) -> Duration {
        Duration(_attoseconds: BigInt((Double(lhs._attoseconds) / rhs).rounded()))
    }
    static func / (lhs: Duration, rhs: Duration) -> Double { Double(lhs._attoseconds) / Double(rhs._attoseconds) }
    static func *= <T: BinaryInteger>(lhs: inout Duration, rhs: T) { lhs = lhs * rhs }
    static func /= <T: BinaryInteger>(lhs: inout Duration, rhs: T) { lhs = lhs / rhs }

    /// The whole part of the factor is applied exactly.
    static func * (lhs: Duration, rhs: Double) -> Duration {
        let whole: Double = rhs.rounded(.towardZero)
        return lhs * BigInt(whole)
            + Duration(_attoseconds: BigInt((Double(lhs._attoseconds) * (rhs - whole)).rounded()))
    }
}

@_extern("tcc_clock_nanoseconds") func _nanoseconds(on clock: Int32) -> Int

/// One of Linux's clocks.
protocol _SystemClock {
    static var _identifier: Int32 { get }
}

struct ContinuousClock: _SystemClock {
    typealias Instant = _Instant<ContinuousClock>

    static var _identifier: Int32 { 7 }
}

struct SuspendingClock: _SystemClock {
    typealias Instant = _Instant<SuspendingClock>

    static var _identifier: Int32 { 1 }
}

extension _SystemClock {
    typealias Duration = Swift.Duration

    static var now: _Instant<Self> { _Instant<Self>.now }
    var now: _Instant<Self> { _Instant<Self>.now }

    func measure(_ work: () throws -> Void) rethrows -> Duration {
        let start: _Instant<Self> = now
        try work()
        return now - start
    }
}

struct _Instant<Source: _SystemClock>: Comparable, Hashable {
    let _value: Duration

    static var now: _Instant<Source> {
        _Instant<Source>(_value: Duration.nanoseconds(_nanoseconds(on: Source._identifier)))
    }

    func advanced(by duration: Duration) -> _Instant<Source> { self + duration }
    func duration(to other: _Instant<Source>) -> Duration { other - self }

    static func < (lhs: _Instant<Source>, rhs: _Instant<Source>) -> Bool { lhs._value < rhs._value }
    static func + (lhs: _Instant<Source>, rhs: Duration) -> _Instant<Source> {
        _Instant<Source>(_value: lhs._value + rhs)
    }
    static func - (lhs: _Instant<Source>, rhs: Duration) -> _Instant<Source> {
        _Instant<Source>(_value: lhs._value - rhs)
    }
    static func - (lhs: _Instant<Source>, rhs: _Instant<Source>) -> Duration { lhs._value - rhs._value }
}
