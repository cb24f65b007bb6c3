var handlers: [() -> Void] = []
func keep(_ handler: @escaping () -> Void) { handlers.append(handler) }
func pass(_ handler: () -> Void) { keep(handler) }
func give(_ handler: () -> Void) -> () -> Void { handler }
func wrap(_ handler: () -> Void) { keep { handler() } }
func count(_ total: inout Int) { keep { total += 1 } }
struct Counter {
    var value = 0
    mutating func later() { keep { self.value += 1 } }
}
