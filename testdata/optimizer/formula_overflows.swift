// traps: overflow
// One more than the last sum that fits: the formula would wrap.
func triangle(_ n: Int32) -> Int32 { n == 0 ? 0 : n + triangle(n - 1) }

let zero = Int32(CommandLine.arguments.count - 1)
print(triangle(20_000 + zero))
var total: Int32 = 0
for i in 1...65_536 + zero { total += i }
print(total)
