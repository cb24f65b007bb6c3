class Animal: CustomStringConvertible { var description: String { "\(type(of: self))" } }
final class Cat: Animal {}
let cats = [Cat(), Cat()]
let animals: [Animal] = cats, mixed = animals + [Animal()]
print(animals as? [Cat] as Any, mixed as? [Cat] as Any, mixed.compactMap { $0 as? Cat })
let json: [String: Any] = ["list": [1, 2], "mixed": [1, "a"] as [Any], "map": ["x": 1.5], "pair": (1, "b"), "empty": [String]()]
for key in json.keys.sorted() {
    switch json[key]! {
    case let numbers as [Int]: print(key, "ints", numbers)
    case let items as [Any]: print(key, "items", items)
    case let map as [String: Any]: print(key, "map", map)
    case let (number, text) as (Int, Any): print(key, "pair", number, text)
    default: print(key, "unknown")
    }
}
let optionals: [Int?] = [1, 2] as [Int]
let labelled: [(x: Int, y: Int)] = [(1, 2)] as [(Int, Int)]
let pair: (Any, Animal?) = (1, cats[0])
print(optionals, labelled, pair)
let keys: [AnyHashable] = [1, "one", 2.5, [1]]
print(keys.map { $0 as? String }, keys.contains("one"), Set(keys).count, keys[0] as? Int as Any)
print(("x" as Any) as? AnyHashable == keys[1], ("one" as Any) as? AnyHashable == keys[1])
