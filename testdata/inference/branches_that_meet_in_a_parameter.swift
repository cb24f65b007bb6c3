// The arms of a `?:`, or the returns of a closure, have nothing in common but where they go.
protocol Shape { var area: Int { get } }
struct Square: Shape { var area: Int }
struct Circle: Shape { var area: Int }
struct Line: Shape { var area: Int { 0 } }

var shapes: [any Shape] = []
var things: [Any] = []
for i in 0..<3 {
    shapes.append(i == 0 ? Square(area: i) : Circle(area: i))
    shapes.insert(i == 1 ? Line() : Square(area: 7), at: 0)
    things.append(i == 0 ? i : i == 1)
}
let mixed: [Any] = [1, 2].map { if $0 == 1 { return $0 } else { return "two" } }
print(shapes.map { "\(type(of: $0)) \($0.area)" }, things, mixed)
