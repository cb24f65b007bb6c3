struct Point { var x = 0, y = 0; var sum: Int { x + y } }
struct Line { var from = Point(), to = Point(x: 3, y: 4); let name = "line" }
final class Holder { var line = Line() }
var line = Line()
line[keyPath: \.to.x] += 10
let end = \Line.to, y = end.appending(path: \.y)
line[keyPath: y] = 7
print(line[keyPath: \.to.sum], line[keyPath: \.name.count], y == \Line.to.y, end == \Line.from, Set([\Point.x, \Point.y, \Point.x]).count)
let holder = Holder()
holder[keyPath: (\Holder.line).appending(path: y)] = -1
holder[keyPath: \.line.from.x] = 2
print(holder.line.to, holder.line.from)
let partial: [PartialKeyPath<Line>] = [\.name, \.to.x]
let erased: AnyKeyPath = \Point.sum
print(partial.map { line[keyPath: $0] }, line.to[keyPath: erased] as Any, line[keyPath: erased] as Any, partial[1] is WritableKeyPath<Line, Int>)
extension Sequence {
    func sorted<T: Comparable>(on path: KeyPath<Element, T>) -> [Element] { sorted { $0[keyPath: path] < $1[keyPath: path] } }
}
print(["ccc", "a", "bb"].sorted(on: \.count), [line.to, line.from].sorted(on: \.sum).map(\.x), [1, 2].map(\.self), [[5, 6]].map(\.[1]))
