enum Impossible {}
func fail(_ message: String) -> Never { fatalError(message) }
func pick(_ n: Int?) -> Int { guard let n else { fail("none") }; return n > 0 ? n : { () -> Int in fail("negative") }() }
func absurd<T>(_ value: Impossible) -> T { switch value {} }
func value(_ result: Result<Int, Never>) -> Int { switch result { case .success(let n): n } }
func run<T>(_ body: () -> T) -> T { body() }
let nothing: Void = run { print("ran") }
let units = [(), nothing]
var maybe: Void? = nil
maybe = run { () }
let handlers: [Int: (Impossible) -> Int] = [1: absurd]
print(pick(2), value(.success(3)), units.count, maybe as Any, handlers.count, [Never]().isEmpty)
func forward() { return print("forwarded") }
forward()
