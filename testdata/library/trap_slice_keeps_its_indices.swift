// traps: Index out of bounds
let tail = [1, 2, 3].dropFirst()
print(tail[1])
print(tail[0])
