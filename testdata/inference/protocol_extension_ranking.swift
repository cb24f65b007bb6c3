// levels: -Onone
// Which protocol extension wins.
protocol A {
    func f() -> String
}
protocol B: A {}
extension A {
    func f() -> String { "A" }
    func g() -> String { "gA" }
}
extension B {
    func f() -> String { "B" }
    func g() -> String { "gB" }
}
extension A where Self: Equatable {
    func g() -> String { "gEq" }
}
struct X: B {}
struct Y: A, Equatable {}
class Base {
    func h() -> String { "h" }
}
protocol OnBase: Base {
    func k() -> String
}
extension OnBase {
    func k() -> String { h() + "k" }
}
class Z: Base, OnBase {}
let ob: OnBase = Z()
let both: Base & OnBase = Z()
func gen<T: Base>(_ t: T) -> String { t.h() }
print(X().f(), X().g(), (X() as A).f(), (X() as A).g(), Y().g(), ob.k(), ob.h(), both.h(), gen(Z()))
