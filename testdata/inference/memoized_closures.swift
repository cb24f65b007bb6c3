// levels: -Onone
// A closure that is given itself.
func memo<A: Hashable, B>(_ f: @escaping ((A) -> B, A) -> B) -> (A) -> B {
    var c = [A: B]()
    func g(_ a: A) -> B {
        if let v = c[a] { return v }
        let v = f(g, a)
        c[a] = v
        return v
    }
    return g
}
let fib = memo { (f, n: Int) -> Int in n < 2 ? n : f(n - 1) + f(n - 2) }
let fact: (Int) -> Double = memo { f, n in n == 0 ? 1 : Double(n) * f(n - 1) }
print(fib(50), fact(5))
