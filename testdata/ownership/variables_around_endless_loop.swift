import Foundation
final class N { let n: String; init(_ n: String) { self.n = n }; deinit { print("deinit", n) } }
func use(_ n: N) { print("use", n.n) }
func stop(_ i: Int) { if i > 2 { exit(0) } }
func run(_ p: N) {
    let a = N("a")
    use(a)
    let b = N("b")
    if CommandLine.arguments.count > 3 { use(b) }
    var i = 0
    repeat { let c = N("c\(i)"); use(c); i += 1; stop(i) } while true
}
run(N("p"))
