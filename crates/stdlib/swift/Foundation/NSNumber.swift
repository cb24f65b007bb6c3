/// A boxed number.
class NSNumber: NSObject, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
    typealias IntegerLiteralType = Int
    typealias FloatLiteralType = Double

    let stringValue: String
    let doubleValue: Double
    let _integer: Int?

    init<T: BinaryInteger>(value: T) {
        stringValue = value.description
        doubleValue = Double(value)
        _integer = Int(truncatingIfNeeded: value)
        super.init()
    }

    init<T: BinaryFloatingPoint>(value: T) {
        stringValue = _description(of: value)
        doubleValue = Double(value)
        _integer = nil
        super.init()
    }

    init(_text: String, double: Double, integer: Int) {
        stringValue = _text
        doubleValue = double
        _integer = integer
        super.init()
    }

    convenience init(value: Bool) { self.init(value: value ? 1 : 0) }
    required convenience init(integerLiteral value: Int) { self.init(value: value) }
    required convenience init(floatLiteral value: Double) { self.init(value: value) }

    var intValue: Int { _integer ?? Int(doubleValue) }
    var int32Value: Int32 { Int32(truncatingIfNeeded: intValue) }
    var int64Value: Int64 { Int64(intValue) }
    var uintValue: UInt { UInt(truncatingIfNeeded: intValue) }
    var floatValue: Float { Float(doubleValue) }
    var boolValue: Bool { doubleValue != 0 }
    override var description: String { stringValue }
    override var hash: Int { doubleValue.hashValue }

    override func isEqual(_ object: Any?) -> Bool {
        guard let other = object as? NSNumber else { return false }
        return _integer != nil && other._integer != nil
            ? stringValue == other.stringValue : doubleValue == other.doubleValue
    }
}

extension Int {
    init(truncating number: NSNumber) { self = number.intValue }
}

extension Double {
    init(truncating number: NSNumber) { self = number.doubleValue }
}
