final class Cell { var value = 0 }
struct Handle {
    let cell = Cell()
    var value: Int { get { cell.value } nonmutating set { cell.value = newValue } }
    subscript(scale: Int) -> Int { get { value * scale } nonmutating set { value = newValue / scale } }
}
struct Sequencer {
    var last = 0
    var next: Int { mutating get { last += 1; return last } set { last = newValue } }
}
protocol Valued { var value: Int { get nonmutating set } }
extension Handle: Valued {}
extension Cell: Valued {}
struct Rack { var sequencers = [Sequencer()] { didSet { print("rack changed") } } }
let handle = Handle()
handle.value += 2
handle[10] += 30
for valued in [handle, handle.cell] as [any Valued] { valued.value *= 2 }
var rack = Rack()
print(handle.value, rack.sequencers[0].next, rack.sequencers[0].next)
rack.sequencers[0].next += 10
print(rack.sequencers[0].last)
