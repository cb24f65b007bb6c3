// levels: -Onone
// Generic and tuple aliases in expressions.
typealias Pt = (x: Int, y: Int)
typealias Grid<T> = [[T]]
typealias Cb = (Result<Int, Error>) -> Void
let p: Pt = (1, 2)
let g: Grid<Bool> = Grid(repeating: [true], count: 1)
let cb: Cb = { if case .success(let v) = $0 { print(v) } }
cb(.success(1))
var q = [Pt]()
q.append(p)
let z = [(Int, Int)](repeating: (0, 0), count: 1)
let fs = [() -> Void]()
let dd = [Int: [String]]()
print(g, q, z, fs.count, dd)
