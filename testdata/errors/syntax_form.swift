final struct Sealed {}
struct Plain {
    required init() {}
}
class Holder {
    private(set) let fixed = 1
    weak let other: Holder? = nil
    init() -> Int {}
    subscript(index: inout Int) -> Int { 1 }
    func gather<T, T>(_ items: T) {}
    func spread(_ items: Int..., _ last: Int) {}
    var both: Int { get throws { 1 } set {} }
}
@available(macOS 13 *) func recent() {}
@inline func quick() {}
if #available(macOS 13) {}
let sum = 1 + try risky()
print(if sum > 0 { 1 } else { 2 }, (only: 1), (a: 1, a: 2))
