protocol Named { var name: String { get } }
extension Int: Named { var name: String { "int \(self)" } }
let some: Int? = 3, none: Int? = nil, deep: Int?? = 4
let values: [Any] = [some as Any, none as Any, deep as Any, 5, "six"]
for value in values {
    print(value, value as? Int as Any, value as? Int? as Any, value is String?, (value as? any Named)?.name ?? "-")
}
func cast<T, U>(_ value: T, to: U.Type) -> U? { value as? U }
print(cast(some, to: Int.self) as Any, cast(none, to: Int.self) as Any, cast(none, to: String?.self) as Any)
print(cast(7, to: Int??.self) as Any, cast(deep, to: (any Named).self) as Any, cast(7, to: Double.self) as Any)
let maybe: Any? = "text"
print(maybe as? String as Any, maybe is Int, maybe as! String)
let widened: Any? = some
print(widened as Any, (none as Any?) == nil)
func isNil(_ value: Any) -> Bool { if case Optional<Any>.none = value { true } else { false } }
print(values.map(isNil))
