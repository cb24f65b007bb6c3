let d = 1.5, c = CommandLine.arguments.count > 5, x: Double? = nil, n = 3
print(c ? d : 0)
print(c ? 1.5 : 0)
print(c ? x ?? 1 : 0)
print(c ? d * 2 : -1, c ? d : 1, separator: "|")
print("\(c ? d : 0)")
print(!c ? n : "NO")
print(x ?? 0, x ?? "none")
print(c ? Double(n) / 2 : 0)
print(!c ? 0 : d)
print(c ? d : 0, 1, 2, 3)
print(c ? "yes" : n > 2 ? "maybe" : "no", c ? [n] : [])
let none: Int? = nil
print(none as Any, c ? none as Any : n)
