class Source<Output> {
    var emitted = 0
    func next() -> Output? { nil }
    func map<New>(_ transform: @escaping (Output) -> New) -> Source<New> { Mapped(self, transform) }
    final func drain() -> [Output] {
        var all: [Output] = []
        while let item = next() { all.append(item); emitted += 1 }
        return all
    }
    deinit { print("source of", Output.self, emitted) }
}
final class Mapped<Input, Output>: Source<Output> {
    let upstream: Source<Input>, transform: (Input) -> Output
    init(_ upstream: Source<Input>, _ transform: @escaping (Input) -> Output) {
        self.upstream = upstream
        self.transform = transform
    }
    override func next() -> Output? { upstream.next().map(transform) }
}
class Countdown: Source<Int> {
    var left = 3
    override func next() -> Int? { defer { left -= 1 }; return left > 0 ? left : nil }
}
final class Loud: Countdown {
    override func map<New>(_ transform: @escaping (Int) -> New) -> Source<New> { print("mapping to", New.self); return super.map(transform) }
}
func demo(_ source: Source<Int>) {
    let chain = source.map { $0 * 2 }.map { "<\($0)>" }
    print(chain.drain(), chain is Mapped<Int, String>, source is Countdown)
}
demo(Countdown())
demo(Loud())
