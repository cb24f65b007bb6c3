// traps: Arithmetic overflow
// The whole sum fits, and so does each total from the front. The recursion adds from the back, and overflows.

func total(_ a: [Int], _ i: Int) -> Int { i == a.count ? 0 : a[i] + total(a, i + 1) }

print(total([-5, .max, 0], 0))
print(total([-5, .max, 1], 0))
