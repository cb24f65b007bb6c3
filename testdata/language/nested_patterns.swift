indirect enum Expr {
    case number(Int), variable(String), negate(Expr)
    case add(Expr, Expr), multiply(left: Expr, right: Expr)
}
func simplify(_ e: Expr) -> Expr {
    switch e {
    case .add(.number(0), let other), .add(let other, .number(0)): return simplify(other)
    case .multiply(.number(0), _), .multiply(_, .number(0)): return .number(0)
    case let .multiply(left: .number(1), right: other), let .multiply(other, .number(1)): return simplify(other)
    case let .add(.number(a), .number(b)): return .number(a + b)
    case let .add(.variable(a), .variable(b)) where a == b: return .multiply(left: .number(2), right: .variable(a))
    case .negate(.negate(let inner)): return simplify(inner)
    case .negate(.number(var n)): n.negate(); return .number(n)
    case .add(let pair): return .add(simplify(pair.0), simplify(pair.1))
    case .multiply, .negate, .number, .variable: return e
    }
}
let x = Expr.variable("x")
for e in [.add(x, .number(0)), .multiply(left: x, right: .number(0)), .multiply(left: .number(1), right: .add(x, x)),
          .negate(.negate(.add(.number(2), .number(3)))), .negate(.number(4)), .add(x, .negate(.number(1))), .negate(x)] as [Expr] {
    print(simplify(e))
}
func classify(_ a: Int?, _ b: Bool, _ c: (UInt8, String)) -> String {
    switch (a, b, c) {
    case (nil, true, _): "none true"
    case (.some(-1), _, (255, _)): "edges"
    case (let n?, false, (0...9, "x")) where n > 0: "small \(n)"
    case (.some(1), _, let rest): "one \(rest)"
    case let all: "rest \(all)"
    }
}
print(classify(nil, true, (0, "")), classify(-1, true, (255, "")), classify(2, false, (3, "x")), separator: "\n")
print(classify(1, false, (30, "x")), classify(nil, false, (1, "y")), separator: "\n")
