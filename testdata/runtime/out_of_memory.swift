// traps: out_of_memory.swift:4: Fatal error: out of memory
print("before")
let count = CommandLine.arguments.count << 50
let huge = [Int](repeating: 1, count: count)
print(huge[count - 1])
