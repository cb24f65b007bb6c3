import Foundation
class Person: NSObject { override var description: String { "person" } }
print([Person()], Person(), Set([Person(), Person()]).count)
enum Failure: Error { case first, second }
do { throw Failure.second } catch is NSError { print("object") } catch { print((error as NSError).code) }
struct Wrapped<T> { var value: T }
extension Wrapped: ExpressibleByIntegerLiteral where T == Int { init(integerLiteral value: Int) { self.value = value } }
print([2, 1] as [Wrapped<Int>])
