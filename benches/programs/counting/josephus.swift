// args: 20000 4500
// Finds the survivor of the Josephus circle for many step sizes.

func survivor(people: Int, step: Int) -> Int {
    if people == 1 { return 0 }
    return (survivor(people: people - 1, step: step) + step) % people
}

let people = Int(CommandLine.arguments[1])!
let maxStep = Int(CommandLine.arguments[2])!
var checksum = 0
for step in 1...maxStep {
    checksum += survivor(people: people, step: step) + 1
}
print(checksum)
