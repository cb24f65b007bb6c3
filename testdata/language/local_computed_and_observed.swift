func demo() {
    var celsius = 20.0
    var fahrenheit: Double {
        get { celsius * 9 / 5 + 32 }
        set { celsius = (newValue - 32) * 5 / 9 }
    }
    var history: [Int] = [] {
        willSet { print("will", newValue) }
        didSet { print("did", oldValue) }
    }
    lazy var slow: Int = { print("computing"); return Int(celsius) }()
    fahrenheit += 18
    history.append(1)
    history[0] += 1
    print(celsius, history)
    print(slow, slow)
}
demo()
var level = 0 { didSet { if level > 3 { level = 3 }; print("level", oldValue, level) } }
var double: Int { level * 2 }
func raise(_ value: inout Int) { value += 2 }
raise(&level)
raise(&level)
print(double)
