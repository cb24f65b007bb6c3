// A minus sign belongs to a number only when the number is its whole operand.
print(-5.description.count, -2.0.squareRoot(), -0x10.bitWidth, (-5).magnitude, -9223372036854775808, -0.0)

prefix
operator +++
prefix func +++ (value: Int) -> Int { value + 2 }

open
class Base {}

struct Box {
    let stored = 3
    var lent: Int { borrowing get { stored } }
}

func show(_ value: any(CustomStringConvertible), _ times: Int
    .Magnitude) {
    lazy
    var text = value.description
    print(text, times)
}

func word(_ prefix: String, _ final: String, _ choice: Int) -> String {
    switch choice {
    case 0: prefix
    case 1: final
    default: ""
    }
}

show(+++Box().lent, 2)
print(word("a", "b", 0), word("a", "b", 1))
if case let half: Double = 1 { print(half / 2) }

@available(macOS 10.15.1, iOS 13, *)
@available(swift, introduced: 4.0, message: "new")
func trace(_ level: Int) {
    switch level {
    case 0:
        #if DEBUG
        print("debugging")
        #endif
    default:
        print("level", level)
    }
}
trace(0)
trace(1)
