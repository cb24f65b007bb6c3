// traps: Array index is out of range
let values = [1, 2, 3]
for end in 2...4 { print(values[1..<end]) }
