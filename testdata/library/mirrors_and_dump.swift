struct Label: CustomStringConvertible { var size = 1; var description: String { "label" } }
enum Step { case rest, move(Int), turn(by: Double, String) }
final class Node { var value = 1; var next: Node? }
struct Plan {
    var corner = (1, name: "x")
    var steps: [Step] = [.rest, .move(2), .turn(by: 0.5, "left")]
    var limit: Int? = 3, missing: Int? = nil
    var tags: Set = ["t"], table = [1: "a"], empty = [Int]()
    var label = Label()
}
struct Secret: CustomReflectable {
    var customMirror: Mirror { Mirror(self, children: ["hint": "none"]) }
}
dump(Plan())
let node = Node()
node.next = node
dump(node, name: "loop")
node.next = nil
dump([[1]], indent: 2, maxDepth: 1)
dump([1, 2, 3], maxItems: 2)
print(dump("text").count, Secret())
let mirror = Mirror(reflecting: Plan())
print(mirror, mirror.subjectType, mirror.displayStyle == .struct, mirror.children.count)
for case let (label?, value) in mirror.children.prefix(4) { print(label, value, value is Int) }
print(Mirror(reflecting: (1, b: 2)).children.map { $0.label! }, Mirror(reflecting: Step.move(1)).children.first!)
print(Mirror(reflecting: 1).displayStyle as Any, Mirror(reflecting: [1]).displayStyle!, Mirror(reflecting: Int?.none).displayStyle!)
class Base { var id = 1 }
class Middle: Base {}
class Leaf: Middle { var inner = Base(), range = 1..<2 }
dump(Leaf() as Base)
dump(Middle(), maxDepth: 1)
let leaf = Mirror(reflecting: Leaf())
print(leaf.children.count, leaf.superclassMirror!.superclassMirror!.children.first!, leaf.descendant("inner", 0)!, leaf.descendant(2) as Any)
