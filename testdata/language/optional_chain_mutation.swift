final class Node { var next: Node?; var values = [0]; var point: (x: Int, y: Int)? = (1, 2) }
struct Holder {
    private var storage: [Int]? = [1]
    var items: [Int]? {
        get { print("get"); return storage }
        set { print("set", newValue as Any); storage = newValue }
    }
}
func value(_ n: Int) -> Int { print("evaluated", n); return n }
let head = Node()
print((head.next?.values[0] = value(1)) == nil)
head.next = Node()
print((head.next?.values[0] = value(2)) == nil)
head.next?.point?.x += value(3)
head.next?.next?.point?.y += value(4)
head.next!.point!.y *= 5
print(head.next?.values as Any, head.next?.point as Any, head.next?.next?.values.count as Any)
var holder = Holder()
holder.items?.append(value(5))
holder.items?[0] += 1
var nested: [String: [String: [Int]]] = ["a": ["b": []]]
nested["a"]?["b"]?.append(1)
nested["a"]?["c"]?.append(value(6))
nested["z"]?["b"] = [value(7)]
nested["a"]!["b"]![0] -= 4
print(nested)
var twice: Int?? = 1
twice!! += 1
twice?? += 1
print(twice as Any)
var callback: ((Int) -> Int?)?
print(callback?(value(8)) as Any)
callback = { $0 > 0 ? $0 : nil }
print(callback?(1)?.description as Any, callback?(0)?.description as Any)
