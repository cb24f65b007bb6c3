// levels: -Onone
// Generic closures composed by custom operators.
struct P<T> {
    let run: (Substring) -> (T, Substring)?
    func map<U>(_ f: @escaping (T) -> U) -> P<U> { P<U> { s in run(s).map { (f($0), $1) } } }
    func flat<U>(_ f: @escaping (T) -> P<U>) -> P<U> { .init { s in run(s).flatMap { f($0.0).run($0.1) } } }
}
func ch(_ p: @escaping (Character) -> Bool) -> P<Character> {
    P { s in
        guard let c = s.first, p(c) else { return nil }
        return (c, s.dropFirst())
    }
}
func many<T>(_ p: P<T>) -> P<[T]> {
    P { s in
        var r = [T](), s = s
        while let (v, t) = p.run(s) {
            r.append(v)
            s = t
        }
        return (r, s)
    }
}
infix operator <|>: AdditionPrecedence
infix operator <^>: MultiplicationPrecedence
func <|> <T>(a: P<T>, b: P<T>) -> P<T> { P { a.run($0) ?? b.run($0) } }
func <^> <A, B>(f: @escaping (A) -> B, p: P<A>) -> P<B> { p.map(f) }
let num = many(ch(\.isNumber)).map { Int(String($0)) ?? 0 }
let x = { _ in -1 } <^> ch { $0 == "x" } <|> num
print(x.run("12a")!, x.run("xa")!)
