struct Polynomial {
    let coefficients: [Int]
    func callAsFunction(_ x: Int) -> Int { coefficients.reversed().reduce(0) { $0 * x + $1 } }
}
struct Generator { var state = 1; mutating func callAsFunction() -> Int { state *= 3; return state } }
func memoize<In: Hashable, Out>(_ body: @escaping ((In) -> Out, In) -> Out) -> (In) -> Out {
    var cache: [In: Out] = [:]
    func lookup(_ input: In) -> Out {
        if let known = cache[input] { return known }
        let result = body(lookup, input)
        cache[input] = result
        return result
    }
    return lookup
}
infix operator >>>: AdditionPrecedence
func >>> <A, B, C>(f: @escaping (A) -> B, g: @escaping (B) -> C) -> (A) -> C { { g(f($0)) } }
func curry<A, B, C>(_ f: @escaping (A, B) -> C) -> (A) -> (B) -> C { { a in { f(a, $0) } } }
let fib = memoize { (fib: (Int) -> Int, n: Int) in n < 2 ? n : fib(n - 1) + fib(n - 2) }
var next = Generator()
let pipeline = curry(+)(1) >>> fib >>> String.init
let modify: (inout [Int], Int) -> Void = { $0.append($1) }
var list = [next(), next()]
modify(&list, Polynomial(coefficients: [1, 2, 3])(2))
print(pipeline(79), list)
func lazily(_ test: (Int) -> Bool) -> Int { withoutActuallyEscaping(test) { list.lazy.filter($0).count } }
print(lazily { $0 > 3 })
