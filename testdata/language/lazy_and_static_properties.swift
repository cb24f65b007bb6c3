func make(_ name: String, _ value: Int) -> Int { print("make", name); return value }
struct Report {
    var base: Int
    lazy var total = make("total", base * 2)
    lazy var lines: [Int] = [make("lines", total)]
    lazy var missing: Int? = { print("missing"); return nil }()
}
enum Config {
    static let size = make("size", 4)
    static var scale = make("scale", size * 2)
    static var owner: String?
    static let fixed = 9
    static var table = [String: [Int]]()
}
var report = Report(base: 1)
var copy = report
report.lines.append(5)
copy.total = 7
print(report.lines, copy.lines, report.missing as Any, report.missing as Any)
print(Report(base: 3))
print("before")
Config.scale += 1
Config.table["k", default: []].append(Config.fixed)
print(Config.scale, Config.size, Config.owner as Any, Config.table)
final class Singleton {
    static let shared = Singleton()
    lazy var greet: () -> String = { [unowned self] in "uses \(self.uses)" }
    var uses = 0
    private init() { print("created") }
}
Singleton.shared.uses += 1
print(Singleton.shared.greet())
