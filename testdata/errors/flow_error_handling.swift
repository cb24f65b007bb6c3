enum Failure: Error { case bad, worse }
@discardableResult func risky() throws -> Int { throw Failure.bad }
func unmarked() throws { risky() }
func unhandled() { try risky() }
func thrown() { throw Failure.bad }
func partly() {
    do { try risky() } catch Failure.bad {}
}
func deferred() throws {
    defer { try risky() }
    print([1].map { try risky() + $0 })
    print(true && risky() > 0)
}
func passing(_ body: () throws -> Void) rethrows {
    try body()
    try [1].forEach { _ in try body() }
    do { try body() } catch { throw Failure.worse }
    try risky()
}
struct Holder { var value = try risky() }
try risky()
