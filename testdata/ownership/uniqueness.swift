// Changing an array in a loop never shows through a copy, wherever and whenever that was made.
final class Board { var cells = [[Int]](repeating: [0, 0, 0], count: 3) }
var history: [[Int]] = []
var counts = [0, 0, 0, 0]

@inline(never) func record() { history.append(counts) }

func snapshots() {
    for i in 0..<4 {
        counts[i] += i + 1
        if i % 2 == 0 { record() }
    }
    let before = counts
    for i in 1..<4 { counts[i] += before[i - 1] }
    for i in 1..<4 {
        let old = counts
        counts[i] = 0
        counts[i - 1] = old[i]
    }
    print(history, before, counts)
}

func rowsOf(_ board: Board, _ other: Board, row: Int, width: Int) {
    for j in 0..<width {
        board.cells[row][j] += j + 1
        other.cells[row + 1][j] += board.cells[row][j]
    }
}

func sharedRows() {
    var table = [[Int]](repeating: [1, 2, 3], count: 3)
    for j in 0..<3 {
        table[0][j] *= 10
        table[1] = table[0]
    }
    for j in 0..<3 { table[1][j] += 1 }
    var copies: [[[Int]]] = []
    for j in 0..<3 {
        table[2][j] = -j
        copies.append(table)
    }
    for value in table[2] { table[2][0] += value }
    print(table, copies)
}

// The loop never reaches the row, which does not exist.
func neverReached(_ table: inout [[Int]], row: Int) {
    for j in 0..<3 where row < table.count { table[row][j] = 1 }
}

func literal() -> [Int] {
    var digits = [3, 1, 4]
    for i in digits.indices { digits[i] += 1 }
    return digits
}

snapshots()
let (one, two) = (Board(), Board())
two.cells = one.cells
rowsOf(one, two, row: 0, width: 3)
rowsOf(one, one, row: 1, width: 3)
rowsOf(one, two, row: 99, width: 0)
print(one.cells, two.cells)
sharedRows()
var small = [[0, 0, 0]]
neverReached(&small, row: 1 << 40)
print(small, literal(), literal())
