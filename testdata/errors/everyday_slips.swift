let nothing = nil
let empty = []
let letter: Character = "ab"
var count = 1
if count = 2 {}
if let sure = count {}
print(0 < count < 3)
print("total: " + count)
print([1, 2]["first"])
let word: String = "a b".split(separator: " ")[0]
for step in 0.0..<1.0 {}
for index in count {}
struct Grid { var size = 3; var cells = size * size }
let cells = [(1, 2): "wall"]
var ages = ["ann": 31]
ages["bob"] = "thirty"
print(count!=1, count ** 2)
print(count!=1)
