protocol Counter {
    var count: Int { get set }
    var history: [Int] { get set }
    mutating func bump(by amount: Int) throws
    subscript(offset: Int) -> Int { get set }
}
struct TooMuch: Error {}
extension Counter {
    mutating func bumpTwice() { try? bump(by: 1); try? bump(by: 1); history.append(count) }
    subscript(offset: Int) -> Int { get { count + offset } set { count = newValue - offset } }
}
struct Plain: Counter {
    var count = 0, history = [Int]()
    mutating func bump(by amount: Int) throws { count += amount; if amount > 5 { throw TooMuch() } }
}
final class Boxed: Counter {
    var count = 100 { didSet { print("boxed", count) } }
    var history = [Int]()
    func bump(by amount: Int) { count += amount * 2 }
}
enum Toggle: Counter {
    case off, on
    var count: Int { get { self == .on ? 1 : 0 } set { self = newValue % 2 == 0 ? .off : .on } }
    var history: [Int] { get { [] } set {} }
    mutating func bump(by amount: Int) { count += amount }
}
var counters: [any Counter] = [Plain(), Boxed(), Toggle.off]
let before = counters
for i in counters.indices {
    counters[i].bumpTwice()
    counters[i].count += 3
    counters[i][10] += 2
    counters[i].history.append(-1)
    do { try counters[i].bump(by: 6) } catch { print("threw") }
}
print(counters.map(\.count), counters.map(\.history), before.map(\.count))
