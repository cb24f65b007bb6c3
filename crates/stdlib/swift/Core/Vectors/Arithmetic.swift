// Arithmetic on vectors. Each operator also takes a scalar, which stands for a vector of it.

extension SIMD where Scalar: FloatingPoint {
    func sum() -> Scalar { _reduce { $0 + $1 } }
    func squareRoot() -> Self { _map { $0.squareRoot() } }
    func rounded(_ rule: FloatingPointRoundingRule) -> Self { _map { $0.rounded(rule) } }
    mutating func formSquareRoot() { self = squareRoot() }
    mutating func round(_ rule: FloatingPointRoundingRule) { self = rounded(rule) }

    func addingProduct(_ lhs: Self, _ rhs: Self) -> Self {
        Self(_lanes: { (lane: Int) in self[lane].addingProduct(lhs[lane], rhs[lane]) })
    }

    func addingProduct(_ lhs: Scalar, _ rhs: Self) -> Self { addingProduct(Self(repeating: lhs), rhs) }
    func addingProduct(_ lhs: Self, _ rhs: Scalar) -> Self { addingProduct(rhs, lhs) }
    mutating func addProduct(_ lhs: Self, _ rhs: Self) { self = addingProduct(lhs, rhs) }
    mutating func addProduct(_ lhs: Scalar, _ rhs: Self) { self = addingProduct(lhs, rhs) }
    mutating func addProduct(_ lhs: Self, _ rhs: Scalar) { self = addingProduct(lhs, rhs) }

    static prefix func - (operand: Self) -> Self { Self.zero - operand }

    static func + (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 + $1 } }
    static func + (lhs: Self, rhs: Scalar) -> Self { lhs + Self(repeating: rhs) }
    static func + (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) + rhs }
    static func += (lhs: inout Self, rhs: Self) { lhs = lhs + rhs }
    static func += (lhs: inout Self, rhs: Scalar) { lhs = lhs + rhs }

    static func - (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 - $1 } }
    static func - (lhs: Self, rhs: Scalar) -> Self { lhs - Self(repeating: rhs) }
    static func - (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) - rhs }
    static func -= (lhs: inout Self, rhs: Self) { lhs = lhs - rhs }
    static func -= (lhs: inout Self, rhs: Scalar) { lhs = lhs - rhs }

    static func * (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 * $1 } }
    static func * (lhs: Self, rhs: Scalar) -> Self { lhs * Self(repeating: rhs) }
    static func * (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) * rhs }
    static func *= (lhs: inout Self, rhs: Self) { lhs = lhs * rhs }
    static func *= (lhs: inout Self, rhs: Scalar) { lhs = lhs * rhs }

    static func / (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 / $1 } }
    static func / (lhs: Self, rhs: Scalar) -> Self { lhs / Self(repeating: rhs) }
    static func / (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) / rhs }
    static func /= (lhs: inout Self, rhs: Self) { lhs = lhs / rhs }
    static func /= (lhs: inout Self, rhs: Scalar) { lhs = lhs / rhs }
}

extension SIMD where Scalar: FixedWidthInteger {
    func wrappedSum() -> Scalar { _reduce { $0 &+ $1 } }
    var nonzeroBitCount: Self { _map { Scalar($0.nonzeroBitCount) } }
    var leadingZeroBitCount: Self { _map { Scalar($0.leadingZeroBitCount) } }
    var trailingZeroBitCount: Self { _map { Scalar($0.trailingZeroBitCount) } }
    static prefix func ~ (operand: Self) -> Self { operand._map { ~$0 } }

    static func &+ (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 &+ $1 } }
    static func &+ (lhs: Self, rhs: Scalar) -> Self { lhs &+ Self(repeating: rhs) }
    static func &+ (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) &+ rhs }
    static func &+= (lhs: inout Self, rhs: Self) { lhs = lhs &+ rhs }
    static func &+= (lhs: inout Self, rhs: Scalar) { lhs = lhs &+ rhs }

    static func &- (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 &- $1 } }
    static func &- (lhs: Self, rhs: Scalar) -> Self { lhs &- Self(repeating: rhs) }
    static func &- (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) &- rhs }
    static func &-= (lhs: inout Self, rhs: Self) { lhs = lhs &- rhs }
    static func &-= (lhs: inout Self, rhs: Scalar) { lhs = lhs &- rhs }

    static func &* (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 &* $1 } }
    static func &* (lhs: Self, rhs: Scalar) -> Self { lhs &* Self(repeating: rhs) }
    static func &* (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) &* rhs }
    static func &*= (lhs: inout Self, rhs: Self) { lhs = lhs &* rhs }
    static func &*= (lhs: inout Self, rhs: Scalar) { lhs = lhs &* rhs }

    static func / (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 / $1 } }
    static func / (lhs: Self, rhs: Scalar) -> Self { lhs / Self(repeating: rhs) }
    static func / (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) / rhs }
    static func /= (lhs: inout Self, rhs: Self) { lhs = lhs / rhs }
    static func /= (lhs: inout Self, rhs: Scalar) { lhs = lhs / rhs }

    static func % (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 % $1 } }
    static func % (lhs: Self, rhs: Scalar) -> Self { lhs % Self(repeating: rhs) }
    static func % (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) % rhs }
    static func %= (lhs: inout Self, rhs: Self) { lhs = lhs % rhs }
    static func %= (lhs: inout Self, rhs: Scalar) { lhs = lhs % rhs }

    static func & (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 & $1 } }
    static func & (lhs: Self, rhs: Scalar) -> Self { lhs & Self(repeating: rhs) }
    static func & (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) & rhs }
    static func &= (lhs: inout Self, rhs: Self) { lhs = lhs & rhs }
    static func &= (lhs: inout Self, rhs: Scalar) { lhs = lhs & rhs }

    static func | (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 | $1 } }
    static func | (lhs: Self, rhs: Scalar) -> Self { lhs | Self(repeating: rhs) }
    static func | (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) | rhs }
    static func |= (lhs: inout Self, rhs: Self) { lhs = lhs | rhs }
    static func |= (lhs: inout Self, rhs: Scalar) { lhs = lhs | rhs }

    static func ^ (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 ^ $1 } }
    static func ^ (lhs: Self, rhs: Scalar) -> Self { lhs ^ Self(repeating: rhs) }
    static func ^ (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) ^ rhs }
    static func ^= (lhs: inout Self, rhs: Self) { lhs = lhs ^ rhs }
    static func ^= (lhs: inout Self, rhs: Scalar) { lhs = lhs ^ rhs }

    static func &<< (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 &<< $1 } }
    static func &<< (lhs: Self, rhs: Scalar) -> Self { lhs &<< Self(repeating: rhs) }
    static func &<< (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) &<< rhs }
    static func &<<= (lhs: inout Self, rhs: Self) { lhs = lhs &<< rhs }
    static func &<<= (lhs: inout Self, rhs: Scalar) { lhs = lhs &<< rhs }

    static func &>> (lhs: Self, rhs: Self) -> Self { lhs._zip(rhs) { $0 &>> $1 } }
    static func &>> (lhs: Self, rhs: Scalar) -> Self { lhs &>> Self(repeating: rhs) }
    static func &>> (lhs: Scalar, rhs: Self) -> Self { Self(repeating: lhs) &>> rhs }
    static func &>>= (lhs: inout Self, rhs: Self) { lhs = lhs &>> rhs }
    static func &>>= (lhs: inout Self, rhs: Scalar) { lhs = lhs &>> rhs }
}
