// levels: -Onone
// `Self` and metatypes in classes.
class B {
    class func mk() -> Self {
        self.init()
    }
    required init() {}
    func cp() -> Self { type(of: self).init() }
    var d: String { "\(Self.self)" }
    static func == (a: B, b: B) -> Bool { a === b }
}
extension B: Hashable {
    func hash(into h: inout Hasher) { h.combine(ObjectIdentifier(self)) }
}
class D: B {
    var x = 1
}
let d = D.mk()
let ts: [B.Type] = [B.self, D.self]
print(
    d.x, d.cp().x, d.d, d == d, Set([d, B()]).count, ts.map { $0.mk().d }, ts[1] == D.self,
    ts[0] is D.Type, [d].contains(d), d != B(), Optional(d) == d as B
)
