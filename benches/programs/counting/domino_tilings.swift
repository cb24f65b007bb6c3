// args: 43
// Counts the domino tilings of boards with two squares removed, always covering the first empty square.

struct Board {
    let width: Int
    let height: Int

    func tilings(empty: UInt64) -> Int {
        if empty == 0 { return 1 }
        let cell = empty.trailingZeroBitCount
        let here: UInt64 = 1 << cell
        let across = here | here << 1
        let down = here | here << width
        var count = 0
        if cell % width != width - 1 && empty & across == across {
            count += tilings(empty: empty ^ across)
        }
        if cell / width != height - 1 && empty & down == down {
            count += tilings(empty: empty ^ down)
        }
        return count
    }
}

let board = Board(width: 5, height: 12)
let rounds = Int(CommandLine.arguments[1])!
let full: UInt64 = (1 << (board.width * board.height)) - 1
var total = 0
for round in 0..<rounds {
    let holes: UInt64 = 3 << (round % 12 * board.width + round % 4)
    total += board.tilings(empty: full ^ holes)
}
print(total)
