func tail(_ n: Int, _ total: Int) -> Int { n == 0 ? total : tail(n - 1, total + n) }
func nonTail(_ n: Int) -> Int { n == 0 ? 0 : n + nonTail(n - 1) }
func deep(_ n: Int) -> Int { n == 0 ? 0 : (n + deep(n - 1)) % 1_000_000_007 }

let depth = Int(CommandLine.arguments[2])!
switch CommandLine.arguments[1] {
case "tail": print(tail(depth, 0))
case "non-tail": print(nonTail(depth))
default: print(deep(depth))
}
