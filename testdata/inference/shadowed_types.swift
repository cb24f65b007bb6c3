// levels: -Onone
// Types and functions named like the library's.
struct Stack<Element> {
    var items = [Element]()
}
struct Set2 {
    var v = 1
}
enum Result {
    case ok, bad
}
struct Array2<T> {
    let v: T
}
struct Task {
    let id: Int
}
struct Data {
    let x = 1
}
class Node {
    var Value = 1
}
struct Range {
    let lo: Int
}
enum Optional2<T> {
    case none, some(T)
}
func zip(_ a: Int) -> Int { a }
func abs(_ s: String) -> String { s }
print(
    Result.ok, Task(id: 1), Data().x, Node().Value, Range(lo: 1), Optional2.some(1), zip(1),
    Array(zip([1], [2])), abs("a"), abs(-1), (0..<2).count
)
