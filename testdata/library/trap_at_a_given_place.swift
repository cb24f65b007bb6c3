// traps: elsewhere.swift:77: Fatal error: passed on
func stop(file: StaticString = #file, line: UInt = #line) -> Never { fatalError("passed on", file: file, line: line) }
print("before")
stop(file: "elsewhere.swift", line: 77)
