// levels: -O
// flags: --disable-pass merge-tail-calls --disable-pass inline --disable-pass retrace --disable-pass inline-recursion
// LLVM would make a loop of the call whose result is dropped, and then put code after the jump to `pong`.

var visits = 0

func ping(_ n: Int) -> Int {
    visits += 1
    if n <= 0 { return visits }
    if n % 5 == 0 {
        _ = ping(n - 1)
        return n
    }
    return pong(n - 1)
}

func pong(_ n: Int) -> Int { n % 7 == 0 ? ping(n - 2) : ping(n - 1) }

print((10...14).map { ping($0 * CommandLine.arguments.count) }, visits)
