class Animal {
    var name: String
    var legs = 4
    required init(name: String) { self.name = name; print("Animal.init", type(of: self)) }
    convenience init() { self.init(name: "nameless"); legs += 100 }
    convenience init?(code: Int) {
        guard code > 0 else { return nil }
        self.init(name: "code \(code)")
    }
    class func make() -> Self { self.init(name: "made") }
    class var kind: String { "animal" }
    static func other() -> Self { .init(name: "other") }
    func twin() -> Self { Self(name: name + "'") }
    func describe() -> String { "\(Self.kind) \(name) \(legs)" }
}
class Bird: Animal {
    var flies = true
    required init(name: String) { super.init(name: name); legs = 2 }
    override class var kind: String { "bird" }
}
final class Penguin: Bird {
    override class var kind: String { "flightless " + super.kind }
}
let types: [Animal.Type] = [Animal.self, Bird.self, Penguin.self]
for type in types {
    print(type.init(name: "x").describe(), type.make().twin().describe(), type.kind)
}
print(Penguin().describe(), Bird(code: 3)!.flies, Penguin(code: 0) == nil)
let copy: Penguin = Penguin.make().twin()
print(Penguin.other().describe())
print(copy.flies, types.map { $0 == Bird.self }, types.map { $0 is Bird.Type })
