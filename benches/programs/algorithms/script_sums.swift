// args: 20000
// Answers questions on sums of powers by brute force, as a puzzle solver's script does: all in top-level variables.

let limit = Int(CommandLine.arguments[1])!
var sum = 0
var squares = 0
var perfect = 0
var checksum = 0

for n in 1...limit {
    sum = 0
    squares = 0
    for k in 1...n {
        sum += k
        squares += k * k
    }
    let root = Int(Double(squares).squareRoot())
    if root * root == squares { perfect += 1 }
    checksum = (checksum + sum * sum - squares) % 1_000_000_007
}
print(perfect, checksum)
