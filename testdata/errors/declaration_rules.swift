private struct Secret {}
func reveal() -> Secret { Secret() }
struct Account { private var balance: Int }
_ = Account(balance: 1)
protocol Maker {
    init()
    func make(count: Int = 1)
}
class Factory: Maker {
    init() {}
    private func make(count: Int) {}
    class var shared = 0
    var size = 0
    func size() {}
}
extension Factory: Maker {}
func unsettled<T>() {}
func passing(_ body: () -> Void) rethrows {}
func keep(_ body: @escaping (() -> Void)?) {}
func - (text: String) -> String { text }
enum Step: Double { case half = 0.5, next }
func fall(_ value: Int?) {
    private let hidden = Int
    switch value {
    case nil: fallthrough
    case let number?: print(number)
    }
}
