// levels: -Onone
// A leading dot finds `extension P where Self == T`.
protocol Sh {
    var area: Double { get }
}
struct Sq: Sh {
    var area: Double
}
extension Sh where Self == Sq {
    static var unit: Sq { Sq(area: 1) }
}
func show(_ s: some Sh) { print(s.area) }
func show2(_ s: any Sh) { print(s.area) }
show(.unit)
show2(.unit)
let all: [any Sh] = [Sq(area: 2)]
print(all.map(\.area).reduce(0, +), all.max { $0.area < $1.area }!.area)
all.forEach { show($0) }
