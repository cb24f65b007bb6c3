struct Shouter: TextOutputStream {
    var heard = ""
    mutating func write(_ string: String) { heard += string.uppercased() }
}
struct Banner: TextOutputStreamable {
    func write<Target: TextOutputStream>(to target: inout Target) { target.write("<banner>") }
}
struct Celsius: LosslessStringConvertible {
    let degrees: Double
    init?(_ description: String) {
        guard description.hasSuffix("C"), let degrees = Double(description.dropLast()) else { return nil }
        self.degrees = degrees
    }
    var description: String { "\(degrees)C" }
}
func roundTrip<T: LosslessStringConvertible>(_ text: String, as _: T.Type) -> String { T(text).map { String($0) } ?? "-" }

var shouter = Shouter()
print("a", 1, [true], Banner(), separator: "+", to: &shouter)
debugPrint("b", Banner(), terminator: "", to: &shouter)
2.5.write(to: &shouter)
print(shouter.heard, "\(Banner())", [Banner()], String(describing: Banner()))
print(roundTrip("21.50C", as: Celsius.self), roundTrip("007", as: Int.self), roundTrip("1e2", as: Float.self),
      roundTrip("yes", as: Bool.self), roundTrip("x", as: Character.self), roundTrip("é", as: String.self))
print(1, 2, separator: "")
print(1, "b", 3.0, separator: ", ", terminator: ".\n")
print(1, 2, 3, 4, 5, separator: "")
print(terminator: "-")
print([1, "two", 3.0] as [Any], UInt64.max, Int8.min)
