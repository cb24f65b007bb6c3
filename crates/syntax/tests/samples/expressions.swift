let numbers = [0xff, 0b1010, 0o17, 1_000, -1, 1.5e3, 0x1.8p1, -2.0, 1...2, 1..<n, ...5, 3...]
let spacing = (a - b, a-b, -a, a! + b, a!+b, c ? a : b, a?.b?[0]?(1), x ?? y, -1.abs)
let indices = pair.0.1 + pair.10.x
let generics = (Array<Array<Int>>(), Optional<Int>.none, Set<Int>?.none, a < b, c > d, f(a < b, c > d))
let types = ([Int: String](), [(Int) -> Int](), (any P).self, Int?.self, [(x: Int, y: Int)]())
let casts = x as? [Int] ?? y as! Int? is Any
let names = (f(a:_:), String.init(describing:), `default`, .some(1), reduce(0, +), sorted(by: >), list[...])
let paths = (\.self, \Point.x, \[Int].[0], \.a?.b![1], \.0)
total += try f() + 1
swap(&a, &b[0])
let chained = list
    .map { $0 + $2 }
    .filter { x in x > 0 }
    + other
-negated
(separate)
fold(0) { [weak self, n = 1] (sum: inout Int, _) throws -> Int in sum } finish: { _, _ in }
let value = if a { 1 } else if b { 2 } else { 3 }
let texts = ["a\t\u{1F600}\"", #"raw \n \#(x)"#, #"""#, "\(a, radix: 2) and \("nested \(b)")"]
let lines = """
    first \
    line

      "indented" \(x)
    """
/* a comment /* nested */ goes on */ let π = √x ∘ 😀
