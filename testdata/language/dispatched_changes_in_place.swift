// Appending through a protocol or an overridden property must not copy the array each time.
protocol Log { var lines: [Int] { get set } }
protocol Index: AnyObject { var table: [Int: [Int]] { get set } }
struct Plain: Log { var lines: [Int] = [] }
class Base: Log, Index { var lines: [Int] = []; var table: [Int: [Int]] = [:] }
final class Watched: Base { override var lines: [Int] { didSet { print("was", oldValue) } } }
var logs: [any Log] = [Plain(), Base()]
let before = logs[0], base = Base(), index: any Index = base
for n in 0..<300_000 {
    logs[0].lines.append(n)
    logs[1].lines.append(n)
    logs[1].lines[n] += 1
    base.lines.append(n)
    index.table[n % 2, default: []].append(n)
}
print(before.lines, logs.map(\.lines.last), base.lines.count, index.table[1]!.count)
let watched: Base = Watched()
watched.lines.append(1)
watched.lines[0] += 1
print(watched.lines)
