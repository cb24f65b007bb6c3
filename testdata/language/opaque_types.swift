protocol Drawing { func lines() -> [String] }
struct Bar: Drawing { let width: Int; func lines() -> [String] { [String(repeating: "#", count: width)] } }
struct Stacked<Top: Drawing, Bottom: Drawing>: Drawing {
    let top: Top, bottom: Bottom
    func lines() -> [String] { top.lines() + bottom.lines() }
}
extension Drawing {
    func over(_ other: some Drawing) -> some Drawing { Stacked(top: self, bottom: other) }
    var doubled: some Drawing { over(self) }
}
func evens(below limit: Int) -> some Collection<Int> { (0..<limit).lazy.filter { $0 % 2 == 0 } }
let picture = Bar(width: 1).over(Bar(width: 2)).doubled
print(picture.lines(), type(of: picture), Array(evens(below: 7)), evens(below: 9).count)
let erased: [any Drawing] = [picture, Bar(width: 3)]
print(erased.map { $0.lines().count })
