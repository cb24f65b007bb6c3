protocol Shape: Equatable {
    associatedtype Unit: Numeric
    var area: Unit { get }
    static var corners: Int { get }
    init()
    func scaled() -> Self
}
struct Square: Shape { var side = 2; var area: Int { side * side }; static let corners = 4; func scaled() -> Square { Square(side: side * 2) } }
struct Disc: Shape { var radius = 1.0; var area: Double { 3 * radius * radius }; static var corners: Int { 0 }; func scaled() -> Disc { Disc(radius: radius + 1) } }
extension Shape {
    func equals(_ other: any Shape) -> Bool { (other as? Self) == self }
}
func describe<S: Shape>(_ shape: S, prefix: String = "") -> String { "\(prefix)\(S.self) \(S.corners) \(shape.area * 2)" }
func fresh<S: Shape>(_ type: S.Type) -> S { S() }
func enlarge(_ shape: inout some Shape) { shape = shape.scaled() }
var shapes: [any Shape] = [Square(), Disc()]
for shape in shapes {
    print(describe(shape), describe(shape.scaled(), prefix: ">"), shape.area, type(of: shape).corners)
    let kind = type(of: shape)
    let made: any Shape = fresh(kind)
    print(shapes.map { shape.equals($0) }, made)
}
enlarge(&shapes[0])
print(shapes)
let collections: [any Collection<Int>] = [[1, 2], 3..<6, Set([7])]
for numbers in collections {
    var total = 0
    for n in numbers { total += n }
    print(numbers.count, numbers.first ?? 0, total, numbers.map { $0 * 2 })
}
