// The floating-point protocols, with what follows from their requirements.

enum FloatingPointSign: Int {
    case plus
    case minus
}

enum FloatingPointRoundingRule {
    case toNearestOrAwayFromZero
    case toNearestOrEven
    case up
    case down
    case towardZero
    case awayFromZero
}

enum FloatingPointClassification {
    case signalingNaN
    case quietNaN
    case negativeInfinity
    case negativeNormal
    case negativeSubnormal
    case negativeZero
    case positiveZero
    case positiveSubnormal
    case positiveNormal
    case positiveInfinity
}

protocol FloatingPoint: SignedNumeric, Strideable, Hashable where Magnitude == Self {
    associatedtype Exponent: SignedInteger

    init(sign: FloatingPointSign, exponent: Exponent, significand: Self)
    init(signOf: Self, magnitudeOf: Self)
    init<Source: BinaryInteger>(_ value: Source)

    static var radix: Int { get }
    static var nan: Self { get }
    static var signalingNaN: Self { get }
    static var infinity: Self { get }
    static var greatestFiniteMagnitude: Self { get }
    static var leastNormalMagnitude: Self { get }
    static var leastNonzeroMagnitude: Self { get }
    static var pi: Self { get }

    var ulp: Self { get }
    var sign: FloatingPointSign { get }
    var exponent: Exponent { get }
    var significand: Self { get }
    var nextUp: Self { get }

    static func / (lhs: Self, rhs: Self) -> Self
    static func /= (lhs: inout Self, rhs: Self)
    mutating func formRemainder(dividingBy other: Self)
    mutating func formTruncatingRemainder(dividingBy other: Self)
    mutating func formSquareRoot()
    func squareRoot() -> Self
    mutating func addProduct(_ lhs: Self, _ rhs: Self)
    mutating func round(_ rule: FloatingPointRoundingRule)
    func rounded(_ rule: FloatingPointRoundingRule) -> Self

    func isEqual(to other: Self) -> Bool
    func isLess(than other: Self) -> Bool
    func isLessThanOrEqualTo(_ other: Self) -> Bool
    func isTotallyOrdered(belowOrEqualTo other: Self) -> Bool

    var isNormal: Bool { get }
    var isFinite: Bool { get }
    var isZero: Bool { get }
    var isSubnormal: Bool { get }
    var isInfinite: Bool { get }
    var isNaN: Bool { get }
    var isSignalingNaN: Bool { get }
    var isCanonical: Bool { get }
}

extension FloatingPoint {
    static func == (lhs: Self, rhs: Self) -> Bool { lhs.isEqual(to: rhs) }
    static func < (lhs: Self, rhs: Self) -> Bool { lhs.isLess(than: rhs) }
    static func <= (lhs: Self, rhs: Self) -> Bool { lhs.isLessThanOrEqualTo(rhs) }
    static func > (lhs: Self, rhs: Self) -> Bool { rhs.isLess(than: lhs) }
    static func >= (lhs: Self, rhs: Self) -> Bool { rhs.isLessThanOrEqualTo(lhs) }

    static var ulpOfOne: Self { (1 as Self).ulp }
    var nextDown: Self { -(-self).nextUp }

    func remainder(dividingBy other: Self) -> Self {
        var result: Self = self
        result.formRemainder(dividingBy: other)
        return result
    }

    func truncatingRemainder(dividingBy other: Self) -> Self {
        var result: Self = self
        result.formTruncatingRemainder(dividingBy: other)
        return result
    }

    func squareRoot() -> Self {
        var result: Self = self
        result.formSquareRoot()
        return result
    }

    func addingProduct(_ lhs: Self, _ rhs: Self) -> Self {
        var result: Self = self
        result.addProduct(lhs, rhs)
        return result
    }

    func rounded(_ rule: FloatingPointRoundingRule) -> Self {
        var result: Self = self
        result.round(rule)
        return result
    }

    func rounded() -> Self { rounded(.toNearestOrAwayFromZero) }
    mutating func round() { self = rounded() }

    static func minimum(_ x: Self, _ y: Self) -> Self { x <= y || y.isNaN ? x : y }
    static func maximum(_ x: Self, _ y: Self) -> Self { x > y || y.isNaN ? x : y }
    static func minimumMagnitude(_ x: Self, _ y: Self) -> Self { x.magnitude <= y.magnitude || y.isNaN ? x : y }
    static func maximumMagnitude(_ x: Self, _ y: Self) -> Self { x.magnitude > y.magnitude || y.isNaN ? x : y }

    var floatingPointClass: FloatingPointClassification {
        if isNaN { return isSignalingNaN ? .signalingNaN : .quietNaN }
        let isNegative: Bool = sign == .minus
        if isInfinite { return isNegative ? .negativeInfinity : .positiveInfinity }
        if isNormal { return isNegative ? .negativeNormal : .positiveNormal }
        if isSubnormal { return isNegative ? .negativeSubnormal : .positiveSubnormal }
        return isNegative ? .negativeZero : .positiveZero
    }
}

protocol BinaryFloatingPoint: FloatingPoint, ExpressibleByFloatLiteral {
    associatedtype RawSignificand: UnsignedInteger
    associatedtype RawExponent: UnsignedInteger

    init(sign: FloatingPointSign, exponentBitPattern: RawExponent, significandBitPattern: RawSignificand)
    init<Source: BinaryFloatingPoint>(_ value: Source)

    static var exponentBitCount: Int { get }
    static var significandBitCount: Int { get }
    var exponentBitPattern: RawExponent { get }
    var significandBitPattern: RawSignificand { get }
    var binade: Self { get }
    var significandWidth: Int { get }
}

extension BinaryFloatingPoint {
    static var radix: Int { 2 }

    init(signOf: Self, magnitudeOf: Self) { self = signOf.sign == magnitudeOf.sign ? magnitudeOf : -magnitudeOf }

    func isTotallyOrdered(belowOrEqualTo other: Self) -> Bool {
        if sign != other.sign { return sign == .minus }
        let (low, high) = sign == .plus ? (self, other) : (other, self)
        if low.exponentBitPattern != high.exponentBitPattern { return low.exponentBitPattern < high.exponentBitPattern }
        return low.significandBitPattern <= high.significandBitPattern
    }
}
