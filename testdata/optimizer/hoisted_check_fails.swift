// traps: Index out of range
// The test before the loop fails, so the checked loop runs.
func shift(_ cells: inout [Int], count: Int) {
    for i in 0..<count { cells[i] = cells[i + 1] }
}

var cells = Array(0..<40)
shift(&cells, count: 38 + CommandLine.arguments.count)
print(cells[38])
shift(&cells, count: 39 + CommandLine.arguments.count)
print(cells[38])
