// Growing, editing and emptying an array.
// args: 16 1000000
// timed: each argument

func run(size: Int, rounds: Int) -> Int {
    var total = 0
    for round in 0..<rounds {
        var array: [Int] = []
        for i in 0..<size { array.append(i ^ round) }
        array.reverse()
        array.insert(1, at: size / 2)
        array.removeSubrange(0..<size / 4)
        array += array[..<(size / 4)]
        while let last = array.popLast() { total &+= last }
    }
    return total
}

for size in CommandLine.arguments.dropFirst().map({ Int($0)! }) {
    print(run(size: size, rounds: 24_000_000 / size))
}
