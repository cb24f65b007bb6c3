// Strings cross from the inline form to a buffer at 16 bytes, and copies never see each other's changes.
var text = ""
var history: [String] = []
for letter in "abcdefghijklmnopqrstuvwxyz" {
    history.append(text)
    text.append(letter)
}
print(history[14...17], text, history.map(\.count).reduce(0, +))
text += text
text.append(contentsOf: text.dropFirst(50))
print(text, text.utf8.count)

var reserved = ""
reserved.reserveCapacity(100)
reserved += "ab"
print(reserved == "ab", reserved.hashValue == "ab".hashValue, reserved < "abc", ["ab": 1][reserved] ?? 0)
let kept = reserved
reserved.removeAll(keepingCapacity: true)
reserved += "é"
print(kept, reserved, reserved.count, reserved.isEmpty)

var line = String(repeating: "xy", count: 12)
let before = line
line.insert("€", at: line.index(line.startIndex, offsetBy: 3))
line.removeLast(18)
line.removeFirst()
print(line, before.count, line.popLast() as Any, line.remove(at: line.startIndex), line)
line.removeAll { $0 == "x" }
print(line, line + "!" + line, String(line.reversed()), "a\0b" < "a\0c", "a" < "a\0", "abcdefghZ" < "abcdefgha")

var carriage = "a\r"
print(carriage.count, terminator: " ")
carriage += "\nb"
print(carriage.count, carriage.utf8.count, Array(carriage))
var big = ""
for number in 0..<50_000 { big += String(number) }
print(big.count, big.suffix(12), big.prefix(12), big.filter { $0 == "7" }.count)
