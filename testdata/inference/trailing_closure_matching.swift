// levels: -Onone
// Defaults, variadics and trailing closures.
func t(_ a: Int = 1, b: String = "x", _ c: Double..., d: (Int) -> Int = { $0 }, e: () -> Void = {}) -> String {
    e()
    return "\(a)\(b)\(c)\(d(1))"
}
print(t(), t(2, b: "y", 1, 2), t { $0 + 1 }, t(d: { $0 }) { print("e") }, t(b: "z") { $0 } e: { print("f") })
func l(_ m: String, f: String = #function, n: Int = #line) { print(m, f, n) }
func caller(x: Int) { l("hi") }
caller(x: 1)
func o(_ f: (() -> Void)? = nil) { f?() }
o()
o { print("o") }
