// Through `Self`, a protocol extension of a class sees the instance's own class.
protocol Tagged { init() }
extension Tagged {
    static var tag: String { "\(Self.self)" }
    static func pair() -> [Self] { [Self(), Self()] }
    static subscript(count: Int) -> String { String(repeating: tag, count: count) }
    var ownTag: String { "\(Self.self)" }
}
class Base: Tagged {
    required init() {}
    func show() {
        print(Self.tag, type(of: self).tag, Base.tag, Self[2], Self.pair().map { type(of: $0) })
        print(ownTag, self.ownTag)
    }
    class func showStatic() { print(tag, self.tag, Self.tag) }
}
class Derived: Base {}
let object: Base = Derived()
object.show()
Derived.showStatic()
print(type(of: object).tag, object.ownTag)
