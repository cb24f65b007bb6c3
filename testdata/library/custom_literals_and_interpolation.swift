struct Tag: ExpressibleByStringInterpolation, Equatable {
    let name: String
    init(stringLiteral value: String) { name = value.uppercased() }
}
struct Key: ExpressibleByExtendedGraphemeClusterLiteral {
    let character: Character
    init(extendedGraphemeClusterLiteral value: Character) { character = value }
}
struct Query: ExpressibleByStringInterpolation {
    struct StringInterpolation: StringInterpolationProtocol {
        var sql = ""
        var values: [Int] = []
        init(literalCapacity: Int, interpolationCount: Int) {}
        mutating func appendLiteral(_ literal: String) { sql += literal }
        mutating func appendInterpolation(_ value: Int) {
            sql += "?"
            values.append(value)
        }
    }
    var parts = StringInterpolation(literalCapacity: 0, interpolationCount: 0)
    init(stringLiteral value: String) { parts.sql = value }
    init(stringInterpolation: StringInterpolation) { parts = stringInterpolation }
}
extension String.StringInterpolation {
    mutating func appendInterpolation(hex value: Int) { appendLiteral("0x" + String(value, radix: 16)) }
    mutating func appendInterpolation(_ flag: Bool, yes: String) { appendInterpolation(flag ? yes : "no") }
}
let tag: Tag = "item \(1 + 2)", key: Key = "é", query: Query = "select \(1), \(22)"
let fixed: StaticString = "static", part: Substring = "sub \(1.5)"
print(tag, tag == "ITEM 3", key, query.parts.sql, query.parts.values)
print("\(hex: 255) \(true, yes: "sure") \(fixed) \(fixed.utf8CodeUnitCount) \(part) \([part])")
