struct Point { var x = 0 { didSet { print("x", oldValue, x) } }; var y = 0 }
struct Box {
    var origin = Point() { didSet { print("origin", origin.x, origin.y); changes += 1 } }
    var corners = [Point()] { willSet { print("corners", corners.count, newValue.count) } }
    var label: String? = "a" { didSet { print("label", label ?? "nil") } }
    var changes = 0
    mutating func reset() { self = Box() }
}
final class Window { var box = Box() { didSet { print("box", box.changes) } } }
func bump(_ a: inout Int, _ b: inout Int) { print("bump"); a += 1; b += 2 }
let window = Window()
window.box.origin.x = 3
window.box.corners[0].x += 1
window.box.corners.append(Point())
window.box.label?.append("b")
window.box.label = nil
window.box.label?.append("c")
var left = Box(), right = Box()
bump(&left.origin.x, &right.origin.y)
window.box.reset()
(left.origin.y, right.origin.x) = (7, 8)
