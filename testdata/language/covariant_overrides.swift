class Food { var name: String { "food" } }
final class Fish: Food { override var name: String { "fish" } }
struct Fussy: Error {}
class Eater {
    func favourite() -> Food? { nil }
    func eat(_ food: Fish) throws -> String { throw Fussy() }
    var spare: Food { Food() }
    subscript(i: Int) -> Food? { nil }
    func greet(_ word: String = "hello") -> String { "eater " + word }
}
final class Cat: Eater {
    override func favourite() -> Fish { Fish() }
    override func eat(_ food: Food?) -> String { "ate " + food!.name }
    override var spare: Fish { Fish() }
    override subscript(i: Int) -> Fish { Fish() }
    override func greet(_ word: String = "meow") -> String { "cat " + word }
}
for eater in [Eater(), Cat()] {
    print(eater.favourite()?.name ?? "-", (try? eater.eat(Fish())) ?? "refused", eater.spare.name, eater[0]?.name ?? "-", eater.greet())
}
print(Cat().greet(), Cat().eat(Food()))
