protocol Container { associatedtype Item; var item: Item { get set } }
func show(_ box: Container) {}
let things: [Equatable] = []
let number: any Int = 1
let values: [Int!] = []
let item: Container.Item
func clear(_ box: inout any Container) { box.item = 0 }
class Node {
    var next: Self?
    func link(to other: Self) {}
}
func endless() -> some Equatable { endless() }
if let one = 1 {}
