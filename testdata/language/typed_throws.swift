enum Problem: Error { case empty, large(Int) }
func check(_ n: Int) throws(Problem) -> Int {
    if n == 0 { throw .empty }
    if n > 9 { throw Problem.large(n) }
    return n
}
func untyped() throws {}
for n in [0, 10, 2] {
    do {
        print(try check(n))
    } catch {
        switch error {
        case .empty: print("empty")
        case .large(let value): print("large", value)
        }
    }
}
func orZero(_ n: Int) throws -> Int {
    do { return try check(n) } catch .empty { return 0 }
}
do throws(Problem) { _ = try check(11) } catch .empty { print("never") } catch { print(error) }
do { try untyped(); print(try orZero(0), try orZero(12)) } catch { print(error is Problem) }
