func fetch() async -> Int { 1 }
let value = await fetch()
actor Counter {}
macro twice(_ x: Int) -> Int = #externalMacro(module: "M", type: "T")
let made = #twice(1)
let pattern = #/[a-z]+/#
func all<each T>(_ values: repeat each T) {}
struct Handle: ~Copyable {}
let action = #selector(run)
let all = await [fetch()]
func lend(_ value: borrowing any Equatable & ~Copyable) {}
let wrapped = { (@Clamped value: Int) in value }
struct Qualified { @Wrappers.Clamped var value = 1 }
struct Initial { var value: Int = 1 { init { } get { 1 } } }
