// traps: Full.capacity(3)
enum Full: Error { case capacity(Int) }
func add(_ n: Int) throws -> Int { if n > 2 { throw Full.capacity(n) }; return n }
for n in 1...3 { print(try! add(n)) }
