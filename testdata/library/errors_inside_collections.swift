// An error that is thrown in the middle of an operation leaves the collection whole, and leaks nothing.
struct Stop: Error {}
extension Array {
    mutating func appendThenFail(_ element: Element) throws {
        append(element)
        throw Stop()
    }
}
let long = (0..<40).map { "a string that is too long to be small \($0)" }
func refuse(_ text: String) throws -> Bool {
    if text.hasSuffix("30") { throw Stop() }
    return text.count % 2 == 0
}
var lists = ["k": [long[0]]], nested = [[long[1]]], words = long, table = [1: long[30]]
try? lists["k"]!.appendThenFail("x")
try? lists["new", default: []].appendThenFail("y")
try? lists.values[lists.index(forKey: "k")!].appendThenFail("z")
try? nested[0].appendThenFail("w")
try? words[38...].reversed().forEach { _ = try refuse($0) }
try? words.removeAll(where: refuse)
try? table.merge([2: "b", 1: "c"].sorted { $0.key > $1.key }.map { ($0.key, $0.value) }) { old, new in try refuse(old) ? old : new }
print(lists["k"]!.suffix(2), lists["new"]!, nested[0].count, Set(words) == Set(long), table.count, table[1] == long[30])
print((try? long.map { try refuse($0) ? $0 : "" }) == nil, (try? long.filter(refuse)) == nil, (try? Set(long).filter(refuse)) == nil)
print((try? long.flatMap { try refuse($0) ? [$0] : [] }) == nil, (try? Dictionary(grouping: long, by: refuse)) == nil, (try? long.split(whereSeparator: refuse)) == nil)
