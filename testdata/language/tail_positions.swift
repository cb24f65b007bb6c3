// flags: --stack-size 256K
// swiftc: not Swift
// Each of these is accepted as a tail call, so it runs in a small stack at every level.
struct Bottom: Error {}
final class Link {
    var next: Link?
    var visits = 0
    @tailrec func visit() { visits += 1; next?.visit() }
    @tailrec func find(_ n: Int) -> Int? { n == 0 ? visits : next?.find(n - 1) }
    @tailrec func length(_ n: Int) -> Int { next?.length(n + 1) ?? n }
}
@tailrec func throughSwitch(_ n: Int) throws {
    guard n > 0 else { throw Bottom() }
    switch n % 2 {
    case 0:
        try throughSwitch(n - 1)
        break
    default:
        try throughSwitch(n - 1)
        return
    }
}
@tailrec func throughConstant(_ n: Int) -> Int {
    do { if n == 0 { throw Bottom() } } catch { return -1 }
    let result = throughConstant(n - 1)
    return result
}
let head = Link()
var last = head
for _ in 1..<100_000 { let link = Link(); last.next = link; last = link }
head.visit()
print(head.find(99_999) as Any, head.length(1), (try? throughSwitch(100_000)) == nil, throughConstant(100_000))
