// An object whose initializer fails before it is complete gets no deinit; one that fails later does.
struct Refused: Error {}
final class Part {
    let name: String
    init(_ name: String) { self.name = name }
    deinit { print("part", name) }
}
class Base {
    let first: Part
    let second: Part
    init?(stage: Int) {
        first = Part("first")
        if stage == 1 { return nil }
        second = Part("second")
        if stage == 2 { return nil }
    }
    deinit { print("base") }
}
final class Derived: Base {
    let own: Part
    init?(_ stage: Int, fails: Bool = false) throws {
        if stage == -1 { return nil }
        own = Part("own")
        if stage == 0 { throw Refused() }
        super.init(stage: stage)
        if stage == 3 { return nil }
        if fails { throw Refused() }
    }
    deinit { print("derived") }
}
for stage in [2, 3] { print("base", stage, Base(stage: stage) != nil) }
for stage in [-1, 0, 2, 3, 4] {
    print("stage", stage)
    print((try? Derived(stage)) != nil)
}
print((try? Derived(5, fails: true)) != nil)
final class Lone {
    var a: Int
    var b: Int
    init?(_ n: Int) {
        a = n
        guard n > 0 else { return nil }
        b = n
        guard n > 1 else { return nil }
    }
    deinit { print("lone", a, b) }
}
for n in 0...2 { print(Lone(n) == nil) }
