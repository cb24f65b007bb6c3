// levels: -Onone
// Generic parameters inferred through chains of functions.
infix operator >>>: AdditionPrecedence
func >>> <A, B, C>(f: @escaping (A) -> B, g: @escaping (B) -> C) -> (A) -> C { { g(f($0)) } }
func curry<A, B, C>(_ f: @escaping (A, B) -> C) -> (A) -> (B) -> C { { a in { f(a, $0) } } }
let inc = { (x: Int) in x + 1 }
let f = inc >>> { $0 * 2 } >>> String.init >>> \.count
let add: (Int) -> (Int) -> Int = curry(+)
print(f(60), add(1)(2), curry(*)(2)(3.5), [1].map(inc >>> inc))
