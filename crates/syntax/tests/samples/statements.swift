#!/usr/bin/env tcc
outer: for (i, var x) in list.enumerated() where i > 0 { continue outer }
for case let x? in list.map({ $0 }) { break }
for x: Double in [1] {}
while let top = stack.last, case .leaf(let v) = top, v > 0 { }
repeat { n -= 1 } while n > 0
if let x, var y: Int = z, #available(macOS 13, *) {} else {}
if list.contains { $0 > 1 } { }
guard let self = self else { return }
switch (a, b) {
case (0, _), (_, 1...5) where a < b: fallthrough
case let (x as Int, is String): break
#if os(Linux) && !DEBUG
case (.some(var y), _): return
#elseif swift(>=5.9)
case (9, 9): neverChosen()
#endif
@unknown default: throw Failure.bad
}
do { try f() } catch Failure.bad, is Other {} catch let e as Custom where e.code > 1 {} catch where retry {} catch {}
defer { close() }; done = true
#if swift(>=6) || compiler(<6.0) || canImport(UIKit)
#error("inactive")
#else
lazy = open + final
#endif
