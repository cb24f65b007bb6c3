// levels: -Onone
// Overloads that differ only in their result.
func rd() -> Int { 1 }
func rd() -> String { "s" }
func rd() -> (Int, Int) { (1, 2) }
func rd() -> [Int] { [3] }
let a: Int = rd()
let (x, y): (Int, Int) = rd()
let s: String = rd()
let l: [Int] = rd()
let (m, n) = rd()
print(a, x, y, s, l, m, n)
