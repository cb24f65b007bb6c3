// levels: -Onone
// One type for every kind of literal.
enum J: ExpressibleByIntegerLiteral, ExpressibleByStringLiteral, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral, ExpressibleByNilLiteral, ExpressibleByBooleanLiteral {
    case n, b(Bool), i(Int), s(String), a([J]), o([String: J])
    init(integerLiteral v: Int) { self = .i(v) }
    init(stringLiteral v: String) { self = .s(v) }
    init(arrayLiteral v: J...) { self = .a(v) }
    init(dictionaryLiteral v: (String, J)...) { self = .o(.init(uniqueKeysWithValues: v)) }
    init(nilLiteral: ()) { self = .n }
    init(booleanLiteral v: Bool) { self = .b(v) }
    subscript(k: String) -> J {
        if case .o(let d) = self { return d[k] ?? nil }
        return nil
    }
}
let j: J = ["a": [1, "x", nil, true, ["b": -2]]]
print(j["a"], j["z"])
