// Enough variables in scope that exits share their cleanup code.
final class Token {
    let id: Int
    init(_ id: Int) { self.id = id }
    deinit { print(id, terminator: " ") }
}
struct Failure: Error { let at: Int }
func check(_ n: Int, _ at: Int) throws { if n == at { throw Failure(at: at) } }
func work(_ n: Int) throws -> Int {
    let a = Token(1), b = Token(2), c = Token(3)
    try check(n, 0)
    let d = Token(4), e = Token(5), f = Token(6), g = Token(7)
    try check(n, 1)
    if n == 2 { return a.id }
    do {
        let h = Token(8), i = Token(9), j = Token(10), k = Token(11)
        defer { print("inner", terminator: " ") }
        let l = Token(12), m = Token(13), o = Token(14)
        try check(n, 3)
        try check(n, 4)
        if n == 5 { return h.id + i.id + j.id + k.id + l.id + m.id + o.id }
    } catch let failure as Failure where failure.at == 3 {
        print("caught", terminator: " ")
    }
    let p = Token(15)
    try check(n, 6)
    return b.id + c.id + d.id + e.id + f.id + g.id + p.id
}
for n in 0...7 {
    do { print("=", try work(n)) } catch { print("!", error) }
}
