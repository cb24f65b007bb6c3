// traps: String index is out of bounds
let word = "naïve"
for offset in 3...5 { print(word[word.index(word.startIndex, offsetBy: offset)]) }
