@propertyWrapper struct Clamped<Value: Comparable> {
    private var value: Value
    let range: ClosedRange<Value>
    private(set) var projectedValue = 0
    init(wrappedValue: Value, _ range: ClosedRange<Value>) {
        self.range = range
        value = min(max(wrappedValue, range.lowerBound), range.upperBound)
    }
    var wrappedValue: Value {
        get { value }
        set {
            if !range.contains(newValue) { projectedValue += 1 }
            value = min(max(newValue, range.lowerBound), range.upperBound)
        }
    }
}
@propertyWrapper final class Shared<Value> {
    var wrappedValue: Value
    init(wrappedValue: Value) { self.wrappedValue = wrappedValue }
}
@propertyWrapper struct Logged<Value> {
    var wrappedValue: Value { didSet { print("now", wrappedValue) } }
}
struct Player {
    @Clamped(0...100) var health = 150
    @Shared var items: [String] = []
    @Logged var name: String
}
final class Game { @Logged var round = 1 { didSet { print("round was", oldValue) } } }
var player = Player(name: "a")
let twin = player
player.health -= 300
player.items.append("key")
twin.items.append("map")
player.name += "b"
print(player.health, player.$health, twin.health, twin.items)
Game().round += 1
func local() { @Clamped(1...3) var n = 2; n += 5; print(n, $n) }
local()
