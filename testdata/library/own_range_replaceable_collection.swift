struct Bag<Element>: RangeReplaceableCollection, MutableCollection, BidirectionalCollection {
    private var items: [Element] = []
    var startIndex: Int { 0 }
    var endIndex: Int { items.count }
    func index(after i: Int) -> Int { i + 1 }
    func index(before i: Int) -> Int { i - 1 }
    subscript(i: Int) -> Element {
        get { items[i] }
        set { items[i] = newValue }
    }
    mutating func replaceSubrange<C: Collection>(_ range: Range<Int>, with new: C) where C.Element == Element {
        items.replaceSubrange(range, with: new)
    }
}
var bag = Bag(1...5) + [6, 7]
bag.append(8)
bag.insert(contentsOf: [0, 0], at: 1)
bag.removeAll { $0 == 4 }
bag.reverse()
print(Array(bag), bag.removeFirst(), bag.popLast()!, bag.remove(at: 2), Array(bag), type(of: bag.filter { $0 > 2 }))
bag.removeSubrange(...0)
bag.replaceSubrange(1..., with: Bag(repeating: 9, count: 3))
bag += [1, 2]
print(Array([5] + bag), bag.lastIndex(of: 9)!, bag.last { $0 > 2 }!, Array(bag.indices.reversed()), bag.index(5, offsetBy: -9, limitedBy: 0) as Any)
var part = bag[1..<4]
part[2] = -1
part.append(3)
part.removeFirst()
print(Array(part), Array(part.base), part.startIndex, bag.split(separator: 9, omittingEmptySubsequences: false).map(Array.init))

final class Link { let value: Int, next: Link?; init(_ value: Int, _ next: Link?) { (self.value, self.next) = (value, next) } }
struct List: Collection {
    struct Index: Comparable {
        let link: Link?, offset: Int
        static func == (a: Index, b: Index) -> Bool { a.offset == b.offset }
        static func < (a: Index, b: Index) -> Bool { a.offset < b.offset }
    }
    let startIndex: Index, endIndex: Index
    func index(after i: Index) -> Index { Index(link: i.link?.next, offset: i.offset + 1) }
    subscript(i: Index) -> Int { i.link!.value }
}
let list = List(startIndex: .init(link: Link(1, Link(2, Link(3, nil))), offset: 0), endIndex: .init(link: nil, offset: 3))
print(list.count, Array(list.suffix(2)), Array(list.dropLast()), list.reversed(), list.firstIndex(of: 3)!.offset, Array(list.prefix(through: list.startIndex)))
