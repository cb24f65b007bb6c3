// traps: Duplicate values for key: 'b'
let names = ["a", "b", "b"]
print(names.count)
print(Dictionary(uniqueKeysWithValues: zip(names, 1...)))
