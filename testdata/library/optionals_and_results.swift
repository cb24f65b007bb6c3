enum Failure: Error, Hashable { case empty, large(Int) }
func parse(_ text: String) throws -> Int {
    guard let n = Int(text) else { throw Failure.empty }
    if n > 99 { throw Failure.large(n) }
    return n
}
for text in ["7", "", "100"] {
    let result = Result { try parse(text) }.mapError { $0 as! Failure }
    print(result.map { $0 * 2 }, result == .success(7), (try? result.get()) as Any)
    print(result.flatMapError { _ in Result<Int, Never>.success(0) }, result.flatMap { $0 > 5 ? .failure(.large($0)) : .success("small") } as Result<String, Failure>)
}
print(Set<Result<Int, Failure>>([.success(1), .success(1), .failure(.empty)]).count)
struct Opaque {}
var some: Int? = 4, none: Int? = nil
let nested: Int?? = .some(nil)
print(some.map { $0 + 1 } as Any, none.flatMap { Optional($0) } as Any, some == 4, none != some, nil == none, nested == nil, nested! == nil)
print(none ?? some ?? 0, (none ?? none) as Any, Optional(Opaque()) != nil, [some, none], Set([some, none, 4]).count, some.unsafelyUnwrapped)
print(some.take() as Any, some as Any)
swap(&some, &none)
print((1, "a") < (1, "b"), (1, 2, 3) == (1, 2, 3), (2, 0, 0, 0) >= (1, 9, 9, 9), (1, 2, 3, 4, 5, 6) != (1, 2, 3, 4, 5, 7), () == ())
print(() < (), () <= (), () > (), () >= ())
