// traps: not supported
// swiftc: prints up to 39
protocol Layer { var depth: Int { get } }
struct Core: Layer { var depth: Int { 0 } }
struct Shell<Inner: Layer>: Layer { let inner: Inner; var depth: Int { inner.depth + 1 } }
extension Layer { func wrapped() -> any Layer { Shell(inner: self) } }
var layer: any Layer = Core()
for step in 1..<40 {
    layer = layer.wrapped()
    if step % 13 == 0 { print(layer.depth) }
}
