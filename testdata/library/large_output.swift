// stdout-through: cksum
// Output that fills the buffer many times over, in pieces both smaller and larger than it.
for number in 0..<30_000 { print(number, "squared is \(number * number)", Double(number) / 8) }
print(String(repeating: "wide ", count: 40_000))
print("done", terminator: "")
