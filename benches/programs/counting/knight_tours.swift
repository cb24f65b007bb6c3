// args: 5 5 15
// Counts open knight's tours on a small board from its first few squares.

struct Board {
    static let jumps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
    let width: Int
    let height: Int

    func tours(x: Int, y: Int, visited: Int, remaining: Int) -> Int {
        if remaining == 0 { return 1 }
        var count = 0
        for (dx, dy) in Board.jumps {
            let nx = x + dx, ny = y + dy
            guard nx >= 0, nx < width, ny >= 0, ny < height else { continue }
            let bit = 1 << (ny * width + nx)
            if visited & bit == 0 {
                count += tours(x: nx, y: ny, visited: visited | bit, remaining: remaining - 1)
            }
        }
        return count
    }
}

let numbers = CommandLine.arguments.dropFirst().map { Int($0)! }
let board = Board(width: numbers[0], height: numbers[1])
var total = 0
for square in 0..<numbers[2] {
    total += board.tours(x: square % board.width, y: square / board.width,
                         visited: 1 << square, remaining: board.width * board.height - 1)
}
print(total)
