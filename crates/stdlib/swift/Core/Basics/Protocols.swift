// The small protocols that the language itself leans on.

typealias Void = ()
typealias AnyClass = AnyObject.Type

protocol AnyObject {}
protocol Sendable {}
protocol Error: Sendable {}

/// Every type has the members of this protocol's extensions.
protocol _Anything {}

enum Never {}

extension Never: Error, Hashable, Comparable, Identifiable {
    var id: Never { self }

    static func == (lhs: Never, rhs: Never) -> Bool { true }
    static func < (lhs: Never, rhs: Never) -> Bool { false }
    func hash(into hasher: inout Hasher) {}
}

// MARK: Literals

typealias IntegerLiteralType = Int
typealias FloatLiteralType = Double
typealias BooleanLiteralType = Bool

protocol ExpressibleByNilLiteral {
    init(nilLiteral: ())
}

protocol ExpressibleByBooleanLiteral {
    associatedtype BooleanLiteralType
    init(booleanLiteral value: BooleanLiteralType)
}

protocol ExpressibleByIntegerLiteral {
    associatedtype IntegerLiteralType
    init(integerLiteral value: IntegerLiteralType)
}

protocol ExpressibleByFloatLiteral {
    associatedtype FloatLiteralType
    init(floatLiteral value: FloatLiteralType)
}

protocol ExpressibleByArrayLiteral {
    associatedtype ArrayLiteralElement
    init(arrayLiteral elements: ArrayLiteralElement...)
}

protocol ExpressibleByDictionaryLiteral {
    associatedtype Key
    associatedtype Value
    init(dictionaryLiteral elements: (Key, Value)...)
}

// MARK: Equality and order

protocol Equatable {
    static func == (lhs: Self, rhs: Self) -> Bool
}

extension Equatable {
    @_transparent static func != (lhs: Self, rhs: Self) -> Bool { !(lhs == rhs) }
}

protocol Comparable: Equatable {
    static func < (lhs: Self, rhs: Self) -> Bool
    static func <= (lhs: Self, rhs: Self) -> Bool
    static func > (lhs: Self, rhs: Self) -> Bool
    static func >= (lhs: Self, rhs: Self) -> Bool
}

extension Comparable {
    @_transparent static func <= (lhs: Self, rhs: Self) -> Bool { !(rhs < lhs) }
    @_transparent static func > (lhs: Self, rhs: Self) -> Bool { rhs < lhs }
    @_transparent static func >= (lhs: Self, rhs: Self) -> Bool { !(lhs < rhs) }
}

@_transparent func ~= <T: Equatable>(pattern: T, value: T) -> Bool { pattern == value }

// MARK: Identity, cases and raw values

protocol Identifiable<ID> {
    associatedtype ID: Hashable
    var id: ID { get }
}

extension Identifiable where Self: AnyObject {
    var id: ObjectIdentifier { ObjectIdentifier(self) }
}

protocol CaseIterable {
    associatedtype AllCases: Collection = [Self] where AllCases.Element == Self
    static var allCases: AllCases { get }
}

protocol RawRepresentable<RawValue> {
    associatedtype RawValue
    init?(rawValue: RawValue)
    var rawValue: RawValue { get }
}

extension RawRepresentable where RawValue: Equatable {
    static func == (lhs: Self, rhs: Self) -> Bool { lhs.rawValue == rhs.rawValue }
}

extension RawRepresentable where RawValue: Hashable, Self: Hashable {
    func hash(into hasher: inout Hasher) { rawValue.hash(into: &hasher) }
}
