enum Step { case one(Int), two(Int), three }
func walk(_ step: Step) {
    switch step {
    case .one(let n):
        defer { print("leaving one") }
        print("one", n)
        if n > 0 { fallthrough }
    case .two(let n):
        print("two", n)
        fallthrough
    case .three:
        print("three")
    }
}
[.one(1), .one(0), .two(2), .three].forEach(walk)
rows: for row in 0..<4 {
    defer { print("row", row) }
    var column = 0
    columns: repeat {
        column += 1
        check: switch (row, column) {
        case (0, 2): continue rows
        case (1, 1): continue columns
        case (1, 2): if row > 0 { break check }; print("unreached")
        case (2, _): break columns
        case (3, 2): break rows
        default: print("cell", row, column)
        }
        block: do { if column == 1 { break block }; print("after", column) }
        test: if column > 2 { if row == 1 { break test }; print("unreached") }
    } while column < 3
}
