// An access to a property with no bits does not overlap one to the property after it.
struct Policy {
    @inline(never) mutating func apply(_ step: () -> Void) { step() }
}

final class Machine {
    var policy = Policy()
    var count = 0
    func run() { policy.apply { count += 1 } }
    func nest(_ other: Machine) { bump(&count) { other.run() } }
}

@inline(never) func bump(_ number: inout Int, _ meanwhile: () -> Void) {
    meanwhile()
    number += 10
}

let (first, second) = (Machine(), Machine())
first.run()
first.nest(second)
first.policy.apply { first.nest(second) }
print(first.count, second.count)
