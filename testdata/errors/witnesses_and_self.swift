class Shape {
    var sides = 0
    func copy() -> Self { Shape() }
}
class Named: Shape {
    override var sides: String { get { "" } set {} }
}
protocol Made { static func make() -> Self }
class Part: Made { static func make() -> Part { Part() } }
protocol Sized { var size: Int { get } }
struct Slow: Sized { lazy var size = 1 }
@propertyWrapper struct Plain { var wrappedValue: Int }
struct Settings { @Plain let level: Int }
