// levels: -Onone
// Operators between a type and literals.
struct V {
    var x, y: Double
    static let zero = V(x: 0, y: 0)
    static func + (a: V, b: V) -> V { V(x: a.x + b.x, y: a.y + b.y) }
    static func * (a: V, k: Double) -> V { V(x: a.x * k, y: a.y * k) }
    static func * (k: Double, a: V) -> V { a * k }
    static prefix func - (a: V) -> V { a * -1 }
}
let v = V(x: 1, y: 2)
print(.zero + v * 2, 2 * 3 * v, -v * (1 / 2), [v, v].reduce(.zero, +), v * 2 + 0.5 * v)
