protocol Maker {
    static var standard: Self { get }
    static func custom(_ size: Int) -> Self
    init?(text: String) throws
    var size: Int { get }
    mutating func reset()
}
enum Cup: Maker {
    case standard, custom(Int)
    init(text: String) { self = .custom(text.count) }
    var size: Int { if case .custom(let n) = self { n } else { 1 } }
    mutating func reset() { self = .standard }
}
class Pot: Maker {
    var size: Int
    required init(size: Int) { self.size = size }
    required convenience init?(text: String) { guard let n = Int(text) else { return nil }; self.init(size: n) }
    class var standard: Self { self.init(size: 10) }
    static func custom(_ size: Int) -> Self { self.init(size: size * 10) }
    func reset() { size = 0 }
}
final class Kettle: Pot { override func reset() { size = -1 } }
func exercise<M: Maker>(_: M.Type) throws {
    var made = M.custom(3)
    print(M.self, type(of: made), M.standard.size, made.size, try M(text: "12")?.size as Any, try M(text: "x")?.size as Any)
    made.reset()
    print(made.size)
}
try exercise(Cup.self)
try exercise(Pot.self)
try exercise(Kettle.self)
for type in [Cup.self, Kettle.self] as [any Maker.Type] { print(type, type.custom(2).size, try type.init(text: "5")!.size) }
