// A temporary that dies on a branch runs its deinit, though the function never returns; a variable does not.
import Foundation
final class N { let n: String; var next: N? = nil; init(_ n: String) { self.n = n }; deinit { print("deinit", n) }; func ok() -> Bool { n.count > 1 } }
struct E: Error {}
func mk(_ n: String) -> N? { N(n) }
func fail(_ b: Bool) throws -> Int { if b { throw E() }; return 1 }
func two(_ a: N, _ b: Int) { print("two") }
enum K { case a(N), b(N, Int), c }
func k(_ i: Int) -> K { i == 0 ? .a(N("ka")) : i == 1 ? .b(N("kb"), 1) : .c }
func run() -> Never {
    let kept = N("kept")
    print(kept.n)
    if mk("a") != nil { print("some") }
    if let _ = mk("b") { print("some b") }
    if case .a = k(1) { print("is a") } else { print("not a") }
    if case .a(let x) = k(1) { print(x.n) } else { print("not a") }
    do { two(N("c"), try fail(true)) } catch { print("caught") }
    _ = try? two(N("d"), fail(true))
    print(mk("e")?.next?.n ?? "none")
    if let p = mk("ff"), p.n.isEmpty { print("no") } else { print("else") }
    if N("g") as AnyObject is String { print("?") } else { print("not string") }
    var none: N? = nil
    if CommandLine.arguments.count > 5 { none = N("x") }
    let pair = (N("h"), none?.n.count ?? 0).1
    print(pair)
    none?.next = N("i")
    for x in [N("j"), N("k")] { if x.n == "j" { break } }
    print("end")
    var i = 0
    let last = N("last")
    print(last.n)
    while true { i += 1; if i > 2 { exit(0) } }
}
run()
