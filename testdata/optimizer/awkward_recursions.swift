// Recursions and constants that the passes must take with care: throwing, with a deinit, or changing a literal.

enum Mode { case plus, times }
func fold(_ n: Int, _ mode: Mode, _ flip: Bool) -> Int {
    if n == 0 { return mode == .plus ? 0 : 1 }
    let rest = fold(n - 1, mode, !flip)
    return mode == .plus ? (flip ? rest + n : rest - n) : rest * n % 1009
}
print(fold(10, .plus, true), fold(10, .times, false))

func carry(_ n: Int, _ held: Int?) -> Int {
    guard n > 0 else { return held ?? -1 }
    if let held { return carry(n - 1, held + 1) * 2 }
    return carry(n - 1, 3) - 1
}
print(carry(5, nil), carry(4, 2), carry(3, 7))

struct Refusal: Error {}
func refuse(_ n: Int) throws -> Int {
    if n == 3 { throw Refusal() }
    return n == 0 ? 0 : try refuse(n - 1) * 2 + 1
}
print((try? refuse(2)) as Any, (try? refuse(9)) as Any)

final class Noisy {
    let id: Int
    init(_ id: Int) { self.id = id }
    deinit { print("bye", id) }
}
func mourn(_ n: Int) -> Int {
    if n == 0 { return 0 }
    let rest = mourn(n - 1), noisy = Noisy(n)
    return rest - noisy.id
}
print(mourn(3))

func suffixSums(_ a: inout [Int], _ i: Int) {
    if i == a.count { return }
    suffixSums(&a, i + 1)
    a[i] += i + 1 < a.count ? a[i + 1] : 0
}
var sums = [1, 2, 3, 4]
suffixSums(&sums, 0)
print(sums)

enum Shared {
    static let names = ["a", "bb", "ccc"], point = (x: 1, y: 2.5)
    static var hits = 0, list = [3, 1, 2]
}
func spell(_ n: Int) -> String {
    if n == 0 { return "" }
    var text = ""
    for name in Shared.names {
        Shared.hits += 1
        text += name + spell(n - 1)
    }
    return text
}
Shared.list[0] = 9
print(spell(2), Shared.hits, Shared.point, Shared.list)

func bump(_ items: [Int], _ n: Int) -> [Int] {
    if n == 0 { return items }
    var copy = items
    copy[0] += n
    return bump([1, 2], n - 1) + copy
}
print(bump([1, 2], 2))

func near(_ n: Int8) -> Int { n > 125 ? 1 : near(n + 1) + near(n + 2) }
print(near(110), near(125), near(127))

var growing = [1]
let before = growing
for _ in 0..<5 { growing.append(before.count + growing.count) }
print(growing, before)

var harmonic: Float = 0
for i in 1...1000 { harmonic += 1 / Float(i) }
print(harmonic)
