// An index at the start, or at an ASCII character, prints as Swift's does.
let text = "hello world, a long ascii string"
let third = text.index(text.startIndex, offsetBy: 3)
print(text.startIndex, third, text.startIndex..<third)
print(text.firstIndex(of: "w") as Any, [third])
