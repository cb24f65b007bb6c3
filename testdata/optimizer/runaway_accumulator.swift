// traps: stack overflow
// levels: -O
// flags: --stack-size 8M
// As a loop, this would count for centuries.
func halvings(_ n: Int) -> Int { n == 0 ? 0 : 1 + halvings(n - 2) }

print(halvings(9 + CommandLine.arguments.count))
print(halvings(10 + CommandLine.arguments.count))
