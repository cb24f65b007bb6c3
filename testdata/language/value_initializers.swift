enum ParseError: Error { case empty, bad(Character) }
struct Digits {
    var values: [Int] = []
    var note: String?
    let radix: Int
    init(radix: Int) { self.radix = radix }
    init(_ text: String) throws {
        self.init(radix: 10)
        if text.isEmpty { throw ParseError.empty }
        for c in text {
            guard let digit = c.wholeNumberValue else { throw ParseError.bad(c) }
            values.append(digit)
        }
    }
    init?(lenient text: String) {
        guard let parsed = try? Digits(text) else { return nil }
        self = parsed
        note = "lenient"
    }
    init?(twice text: String) {
        self.init(lenient: text + text)
    }
}
enum Sign {
    case minus, zero, plus
    init(_ n: Int) {
        if n == 0 { self = .zero; return }
        self = n < 0 ? .minus : .plus
    }
    init?(symbol: String) {
        switch symbol {
        case "+": self.init(1)
        case "-": self.init(-1)
        default: return nil
        }
    }
}
protocol Seeded { init(seed: Int) }
extension Seeded { init() { self.init(seed: 7) } }
struct Die: Seeded { let seed: Int }
final class Deck: Seeded { var seed: Int; init(seed: Int) { self.seed = seed * 2 } }
extension Int { init(flag: Bool) { self = flag ? 1 : 0 } }
print(try Digits("123"), Digits(twice: "45") as Any, Digits(twice: "x") as Any)
do { _ = try Digits("1a") } catch { print(error) }
print(Sign(-4), Sign(0), Sign(symbol: "+") as Any, Sign(symbol: "?") as Any, Die(), Deck().seed, Int(flag: true))
