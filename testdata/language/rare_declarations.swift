struct Age {
    let years: Int
    init!(_ years: Int) {
        guard years >= 0 else { return nil }
        self.years = years
    }
    init(months: Int) { self.init(months / 12) }
}
print(Age(3).years, Age(-1) == nil, Age(months: 30))

enum Fault: Error { case late, early(by: Int) }
func arrive(_ time: Int) throws(Fault) { if time < 0 { throw .early(by: -time) } }
func untyped() throws { throw Fault.late }
do throws(Fault) { throw .early(by: 2) } catch { if case .early(let minutes) = error { print(minutes) } }
do {
    try? untyped()
    let later = { try untyped() }
    _ = later
    try arrive(-5)
} catch .late {
    print("late")
} catch {
    print(error)
}

class Gauge {
    var level: Int {
        get { print("read"); return 0 }
        set {}
    }
}
class Watched: Gauge {
    override var level: Int { didSet { print("the oldValue is not fetched") } }
}
Watched().level = 1

class Base { init() { print("base") } }
class Derived: Base {
    init(quiet: Bool) {
        // There is no super.init here.
        print("derived")
    }
}
_ = Derived(quiet: true)

extension Int {
    static postfix func ++ (value: inout Int) { value += 1 }
}
var count = 0
count++
print(count)

struct House {
    struct Room { var doors = [1, 2] }
    var hall = Room()
}
let hall = \House.hall
print(hall.appending(path: \.doors) == \House.hall.doors, \House.Room.doors[0] == \House.Room.doors[ 0 ])
func path<T>(_: T.Type) -> AnyKeyPath { \[T].count }
print(path(Int.self) == \[Int].count, path(Int.self) == path(String.self))

@available(*, unavailable) func describe(_ value: Int) -> String { "unavailable" }
func describe(_ value: Any) -> String { "available" }
print(describe(1))

struct Impossible { init?() { nil } }
print(Impossible() == nil)
