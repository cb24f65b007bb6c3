// args: 250 100
// Multiplies matrices and plays Life, through the subscripts of a generic grid.

struct Grid<Cell> {
    let size: Int
    private var cells: [Cell]

    init(size: Int, filledWith cell: Cell) {
        self.size = size
        cells = Array(repeating: cell, count: size * size)
    }

    subscript(row: Int, column: Int) -> Cell {
        get { cells[row * size + column] }
        set { cells[row * size + column] = newValue }
    }
}

func * (a: Grid<Double>, b: Grid<Double>) -> Grid<Double> {
    var product = Grid(size: a.size, filledWith: 0.0)
    for i in 0..<a.size {
        for k in 0..<a.size {
            for j in 0..<a.size { product[i, j] += a[i, k] * b[k, j] }
        }
    }
    return product
}

final class Life {
    var board: Grid<Bool>
    init(size: Int) { board = Grid(size: size, filledWith: false) }

    func neighbours(_ r: Int, _ c: Int) -> [(Int, Int)] { [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)] }

    func step() {
        var next = board
        for r in 1..<board.size - 1 {
            for c in 1..<board.size - 1 {
                let alive = neighbours(r, c).filter { board[$0.0, $0.1] }.count
                next[r, c] = alive == 1 || (alive == 2 && board[r, c])
            }
        }
        board = next
    }
}

let size = Int(CommandLine.arguments[1])!
var matrix = Grid(size: size, filledWith: 0.0)
for i in 0..<size { for j in 0..<size { matrix[i, j] = Double((i * j) % 7) / Double(3 * size) } }
for _ in 0..<8 { matrix = matrix * matrix }
print(Int(matrix[3, 4] * 1e6))
let life = Life(size: size)
life.board[size / 2, size / 2] = true
for _ in 0..<Int(CommandLine.arguments[2])! { life.step() }
print((0..<size).filter { life.board[$0, size / 3] }.count)
