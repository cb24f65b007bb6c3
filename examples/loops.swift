// Two pairs of loops, of which only the first can be merged.
func summarize(_ prices: [Int]) {
    var highest = 0, total = 0
    for price in prices { highest = max(highest, price) }
    for price in prices { total += price }
    print(highest, total)
}

func list(_ count: Int) {
    for row in 0..<count { print("row", row) }
    for column in 0..<count { print("column", column) }
}

summarize([3, 1, 4, 1, 5])
list(CommandLine.arguments.count)
