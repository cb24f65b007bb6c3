protocol Recoverable: Error { var hint: String { get } }
enum Network: Recoverable, Equatable {
    case timeout(seconds: Int), refused
    var hint: String { self == .refused ? "check port" : "retry" }
}
struct Disk: Error { let path: String }
class Fatal: Error { var code: Int { 1 } }
final class Worse: Fatal { override var code: Int { 2 } }
extension String: @retroactive Error {}
let errors: [any Error] = [Network.timeout(seconds: 9), Network.timeout(seconds: 1), Network.refused, Disk(path: "/"), Worse(), "text"]
func handle(_ error: any Error) throws -> String {
    do { throw error }
    catch Network.timeout(let seconds) where seconds > 5 { return "slow \(seconds)" }
    catch let error as any Recoverable { return error.hint }
    catch is Disk, is Bool.Type { return "disk" }
    catch let error as Fatal { return "fatal \(error.code)" }
}
for error in errors {
    do { print(try handle(error)) } catch { print("escaped", error, type(of: error)) }
}
func generic<E: Error>(_ error: E) -> Result<Int, E> { .failure(error) }
switch generic(errors[3]) {
case .failure(let error as Disk): print(error.path)
default: print("other")
}
print(Result { try handle(errors[2]) })
