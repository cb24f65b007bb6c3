/// An unsigned integer of 128 bits, with no more than Swift's protocols require.
struct Wide: UnsignedInteger, FixedWidthInteger {
    var high: UInt = 0, low: UInt = 0
    init(high: UInt, low: UInt) { (self.high, self.low) = (high, low) }
    init(integerLiteral value: UInt) { low = value }
    init(_truncatingBits bits: UInt) { low = bits }
    static var bitWidth: Int { 128 }
    var words: [UInt] { [low, high] }
    var nonzeroBitCount: Int { high.nonzeroBitCount + low.nonzeroBitCount }
    var leadingZeroBitCount: Int { high == 0 ? 64 + low.leadingZeroBitCount : high.leadingZeroBitCount }
    var trailingZeroBitCount: Int { low == 0 ? 64 + high.trailingZeroBitCount : low.trailingZeroBitCount }
    var byteSwapped: Wide { Wide(high: low.byteSwapped, low: high.byteSwapped) }
    static func == (a: Wide, b: Wide) -> Bool { a.words == b.words }
    static func < (a: Wide, b: Wide) -> Bool { (a.high, a.low) < (b.high, b.low) }
    func addingReportingOverflow(_ b: Wide) -> (partialValue: Wide, overflow: Bool) {
        let sum = Wide(high: high &+ b.high &+ (low &+ b.low < low ? 1 : 0), low: low &+ b.low)
        return (sum, sum < self)
    }
    func subtractingReportingOverflow(_ b: Wide) -> (partialValue: Wide, overflow: Bool) {
        (Wide(high: high &- b.high &- (low < b.low ? 1 : 0), low: low &- b.low), self < b)
    }
    func multipliedReportingOverflow(by b: Wide) -> (partialValue: Wide, overflow: Bool) {
        let p = low.multipliedFullWidth(by: b.low)
        return (Wide(high: p.high &+ high &* b.low &+ low &* b.high, low: p.low), leadingZeroBitCount + b.leadingZeroBitCount < 127)
    }
    func dividedReportingOverflow(by b: Wide) -> (partialValue: Wide, overflow: Bool) {
        (Wide(high: high / b.low, low: b.low.dividingFullWidth((high % b.low, low)).quotient), false)
    }
    func remainderReportingOverflow(dividingBy b: Wide) -> (partialValue: Wide, overflow: Bool) { (self - self / b * b, false) }
    func dividingFullWidth(_ dividend: (high: Wide, low: Wide)) -> (quotient: Wide, remainder: Wide) { dividend.low.quotientAndRemainder(dividingBy: self) }
    static func + (a: Wide, b: Wide) -> Wide { a &+ b }
    static func - (a: Wide, b: Wide) -> Wide { a &- b }
    static func * (a: Wide, b: Wide) -> Wide { a &* b }
    static func / (a: Wide, b: Wide) -> Wide { a.dividedReportingOverflow(by: b).partialValue }
    static func % (a: Wide, b: Wide) -> Wide { a.remainderReportingOverflow(dividingBy: b).partialValue }
    static func *= (a: inout Wide, b: Wide) { a = a * b }
    static func /= (a: inout Wide, b: Wide) { a = a / b }
    static func %= (a: inout Wide, b: Wide) { a = a % b }
    static func &= (a: inout Wide, b: Wide) { a = Wide(high: a.high & b.high, low: a.low & b.low) }
    static func |= (a: inout Wide, b: Wide) { a = Wide(high: a.high | b.high, low: a.low | b.low) }
    static func ^= (a: inout Wide, b: Wide) { a = Wide(high: a.high ^ b.high, low: a.low ^ b.low) }
    static func &<<= (a: inout Wide, b: Wide) {
        let n = Int(b.low & 127)
        a = Wide(high: a.high << n | a.low << (n - 64), low: a.low << n)
    }
    static func &>>= (a: inout Wide, b: Wide) {
        let n = Int(b.low & 127)
        a = Wide(high: a.high >> n, low: a.low >> n | a.high >> (n - 64))
    }
}
let factorial = (1...30).reduce(1 as Wide) { $0 * Wide($1) }
print(factorial, Wide.max, Wide(1) << 100, factorial >> 70, factorial << -200, Wide(truncatingIfNeeded: -2), String(factorial, radix: 16))
print(Double(factorial), Wide(1e30), Int(exactly: factorial) as Any, Int(clamping: factorial), factorial > UInt.max, Wide("123456789012345678901234567890")!)
print(Wide.max.multipliedFullWidth(by: 10), Set<Wide>([1, 1, 2]).count, Array(Wide(3)..<5), ~Wide(1) & 7, factorial.isMultiple(of: 29))
