// The process, its one thread, and unique identifiers.

@_extern("tcc_environment") func _environment(_ empty: _Buffer<String>) -> [String]
@_extern("get_nprocs") func _processorCount() -> Int32

final class ProcessInfo {
    static let processInfo: ProcessInfo = ProcessInfo()

    var arguments: [String] { CommandLine.arguments }
    var processName: String { _lastComponent(of: arguments[0]) }
    var processIdentifier: Int32 { getpid() }
    var processorCount: Int { Int(_processorCount()) }
    var activeProcessorCount: Int { processorCount }
    var systemUptime: Double { Double(_nanoseconds(on: CLOCK_MONOTONIC)) / 1e9 }

    var environment: [String: String] {
        var variables: [String: String] = [:]
        for entry in _environment(_emptyBuffer()) {
            let parts: [Substring] = entry.split(
                separator: "=" as Character, maxSplits: 1, omittingEmptySubsequences: false)
            if parts.count == 2 { variables[parts[0]._text] = parts[1]._text }
        }
        return variables
    }
}

final class Thread {
    static var isMainThread: Bool { true }

    static func sleep(forTimeInterval interval: Double) { sleep(until: Date() + interval) }

    static func sleep(until date: Date) {
        while date.timeIntervalSinceNow > 0 { usleep(UInt32(max(0, min(1, date.timeIntervalSinceNow)) * 1e6)) }
    }
}

protocol NSLocking {
    func lock()
    func unlock()
}

extension NSLocking {
    func withLock<Result>(_ body: () throws -> Result) rethrows -> Result {
        lock()
        defer { unlock() }
        return try body()
    }
}

/// With one thread, a lock that is held can never be released by another.
final class NSLock: NSLocking {
    var _isLocked: Bool = false

    func lock() { _check(`try`(), "Deadlock: the lock is already held") }
    func unlock() { _isLocked = false }

    func `try`() -> Bool {
        defer { _isLocked = true }
        return !_isLocked
    }
}

final class NSRecursiveLock: NSLocking {
    func lock() {}
    func unlock() {}
    func `try`() -> Bool { true }
}

typealias NSUUID = UUID

struct UUID: Hashable, Comparable, CustomStringConvertible, CustomDebugStringConvertible, _Childless {
    let uuidString: String

    /// Random but for the bits that say so: version 4, variant 1.
    init() {
        let parts: [Int] = [32, 16, 12, 14, 48].map { (bits: Int) -> Int in Int.random(in: 0..<1 << bits) }
        uuidString = String(
            format: "%08lX-%04lX-4%03lX-%04lX-%012lX", parts[0], parts[1], parts[2], parts[3] | 0x8000, parts[4])
    }

    init?(uuidString string: String) {
        let parts: [Substring] = string.split(separator: "-" as Character, omittingEmptySubsequences: false)
        let lengths: [Int] = parts.map { $0.count }
        if lengths != [8, 4, 4, 4, 12] || !string.allSatisfy({ $0 == "-" || $0.isASCII && $0.isHexDigit }) {
            return nil
        }
        uuidString = string.uppercased()
    }

    static func < (lhs: UUID, rhs: UUID) -> Bool { lhs.uuidString < rhs.uuidString }
    var description: String { uuidString }
    var debugDescription: String { uuidString }
}
