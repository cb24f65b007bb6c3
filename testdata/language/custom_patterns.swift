struct Multiple { let of: Int }
func ~= (pattern: Multiple, value: Int) -> Bool { print("test", pattern.of); return value % pattern.of == 0 }
func ~= <T>(pattern: (T) -> Bool, value: T) -> Bool { pattern(value) }
func isNegative(_ n: Int) -> Bool { n < 0 }
for n in [15, 9, -1, 7, 1000] {
    switch n {
    case 7: print("seven")
    case Multiple(of: 15), Multiple(of: 3): print("fizz")
    case isNegative: print("negative")
    case 100...: print("large")
    default: print("other")
    }
}
let pairs: [(String, Int?)] = [("a", 1), ("b", nil), ("c", 30)]
for case let (name, n?) in pairs where n < 10 { print(name, n) }
for case ("b", let n) in pairs { print(n as Any) }
for var (name, _) in pairs { name += "!"; print(name, terminator: "") }
print()
if case 1...5 = pairs[0].1!, case let (_, last?) = pairs[2], last > 3 { print(last) }
var pending = [3, 2, 0, 1]
while case let n? = pending.popLast(), n != 2 { print("popped", n) }
switch ("é" as Character, 2.5) {
case ("a"..."z", _): print("ascii")
case (_, ..<2.5): print("low")
default: print("neither")
}
