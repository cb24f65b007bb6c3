@dynamicMemberLookup struct Bag {
    var values: [String: Int] = [:]
    var real = 1
    subscript(dynamicMember key: String) -> Int? { get { values[key] } set { values[key] = newValue } }
}
var bag = Bag()
bag.apples = 1
bag.apples? += 2
print(bag.apples as Any, bag.pears as Any, bag.real)

struct Point { var x = 1; let name = "p"; var trail = [1] }
@dynamicMemberLookup struct Proxy<Base> {
    var base: Base
    subscript<V>(dynamicMember path: KeyPath<Base, V>) -> V { base[keyPath: path] }
    subscript<V>(dynamicMember path: WritableKeyPath<Base, V>) -> V {
        get { base[keyPath: path] }
        set { base[keyPath: path] = newValue }
    }
}
var proxy = Proxy(base: Point())
proxy.x += 2
proxy.trail.append(3)
print(proxy.x, proxy.name.count, proxy.trail)

@dynamicMemberLookup @dynamicCallable struct Remote {
    subscript(dynamicMember name: String) -> (Int) -> String { { name + "\($0)" } }
    func dynamicallyCall(withArguments numbers: [Int]) -> Int { numbers.reduce(0, +) }
    func dynamicallyCall(withKeywordArguments pairs: KeyValuePairs<String, Int>) -> [String] { pairs.map(\.key) }
}
let remote = Remote()
print(remote.fetch(1), remote(1, 2), remote(a: 1, 2))
