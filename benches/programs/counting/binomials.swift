// args: 22 53
// Adds up binomial coefficients from a few rows, each computed by Pascal's rule.

func choose(_ n: Int, _ k: Int) -> Int {
    if k == 0 || k == n { return 1 }
    return choose(n - 1, k - 1) + choose(n - 1, k)
}

let row = Int(CommandLine.arguments[1])!
let rounds = Int(CommandLine.arguments[2])!
var checksum = 0
for round in 0..<rounds {
    let n = row - round % 3
    for k in 0...n {
        checksum = (checksum * 7 + choose(n, k)) % 1_000_000_007
    }
}
print(checksum)
