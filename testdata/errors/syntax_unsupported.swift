func fetch() async -> Int { 1 }
let value = await fetch()
actor Counter {}
macro twice(_ x: Int) -> Int = #externalMacro(module: "M", type: "T")
let made = #twice(1)
let pattern = #/[a-z]+/#
func all<each T>(_ values: repeat each T) {}
struct Handle: ~Copyable {}
let action = #selector(run)
