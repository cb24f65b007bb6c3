var log: [String] = []
func at(_ name: String, _ index: Int) -> Int { log.append(name); return index }
struct Grid {
    var cells = [0, 0, 0, 0]
    subscript(row: Int, column: Int = 0) -> Int {
        get { log.append("get"); return cells[row * 2 + column] }
        set { log.append("set"); cells[row * 2 + column] = newValue }
    }
    subscript<S: Sequence>(all indices: S) -> [Int] where S.Element == Int { indices.map { cells[$0] } }
    static subscript(side: Int) -> Int { side * side }
}
func flush() { print(log); log = [] }
var grids = [Grid(), Grid()]
grids[at("outer", 1)][at("row", 1), at("column", 1)] = at("value", 5); flush()
grids[at("outer", 1)][at("row", 0)] += at("value", 2); flush()
(grids[0][at("a", 0)], grids[0][at("b", 1)]) = (at("c", 3), at("d", 4)); flush()
print(grids[0][all: 0..<4], grids[1][all: [3, 0]], Grid[3])
var stack = [1, 2, 3]
func grow() -> Int { stack.append(9); return stack.count - 1 }
print(stack[grow()])
stack[grow()] = stack.count
print(stack)
var i = 0
(i, stack[i]) = (2, 100)
print(i, stack)
