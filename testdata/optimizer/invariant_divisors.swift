// Division by what a loop does not change, and tests for a multiple, at the ends of each type.

@inline(never) func digest<T: FixedWidthInteger>(_ type: T.Type) -> Int {
    let near: [T] = [.min, .min / 2, .min / 3, 0, 1, 2, 6, 7, 12, 100, .max / 7 * 7, .max / 3, .max / 2, .max]
    let numbers = near.flatMap { [$0 &- 1, $0, $0 &+ 1] }
    var digest = 0
    for divisor in numbers where divisor != 0 && (!T.isSigned || divisor != ~0) {
        for n in numbers {
            digest = digest &* 31 &+ Int(truncatingIfNeeded: n / divisor)
            digest = digest &* 31 &+ Int(truncatingIfNeeded: n % divisor)
        }
        for n in numbers.reversed() {
            digest = digest &* 31 &+ Int(truncatingIfNeeded: n % divisor)
            if n & 1 == 0 { digest ^= Int(truncatingIfNeeded: n / divisor) }
        }
    }
    for n in numbers + numbers.map({ $0 / 84 * 84 }) {
        digest = digest &* 31 &+ (n % 7 == 0 ? 1 : 0) &+ (n % 12 != 0 ? 2 : 0)
    }
    return digest
}

print(digest(Int.self), digest(UInt.self), digest(Int32.self), digest(UInt32.self), digest(Int8.self), digest(UInt8.self))
