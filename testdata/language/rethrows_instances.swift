struct Bad: Error { let value: Int }
struct Wrapped: Error { let inner: any Error }
func twice(_ body: (Int) throws -> Int) rethrows -> Int { try body(body(1)) }
func viaClosure(_ body: (Int) throws -> Int) rethrows -> Int { try twice { try body($0) + 1 } }
func wrapping(_ body: (Int) throws -> Int) rethrows -> Int {
    do { return try viaClosure(body) } catch { throw Wrapped(inner: error) }
}
func catchingOwn(_ body: () throws -> Int) rethrows -> Int {
    let risky: () throws -> Int = { throw Bad(value: 0) }
    return try body() + ((try? risky()) ?? 100)
}
func limited(_ n: Int) throws -> Int { if n > 2 { throw Bad(value: n) }; return n * 2 }
print(twice { $0 * 3 }, viaClosure { $0 * 3 }, wrapping { $0 * 3 }, catchingOwn { 1 })
print(try twice(limited))
do { print(try wrapping(limited)) } catch { print(error) }
do { print(try [1, 2, 3].map(limited)) } catch let bad as Bad { print(bad.value) }
protocol Walker { func walk(_ visit: (Int) throws -> Void) rethrows }
struct Three: Walker { func walk(_ visit: (Int) throws -> Void) rethrows { for i in 1...3 { try visit(i) } } }
struct Lazy: Walker { func walk(_ visit: (Int) throws -> Void) { print("lazy") } }
for walker in [Three(), Lazy()] as [any Walker] {
    walker.walk { print($0) }
    print((try? walker.walk { _ = try limited($0) }) == nil)
}
