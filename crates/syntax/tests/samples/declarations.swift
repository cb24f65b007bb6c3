import func Glibc.sqrt
precedencegroup Power { associativity: right higherThan: MultiplicationPrecedence }
infix operator **: Power
prefix operator √
var x, y: Int, (a, _) = (1, 2), z: Int? = nil
typealias Table<K: Hashable> = [K: (count: Int, [String]?)] where K: Comparable
#if hasAttribute(tailrec)
@tailrec
#endif
@inline(__always) @available(*, deprecated, message: "old")
func apply<T>(_ f: @escaping (inout T, Int...) throws -> Void, to value: T = .init(), in list: some Sequence<T>) rethrows {}
protocol Container<Item>: class, Sequence where Item: Equatable {
    associatedtype Item: Hashable & Codable = Int
    var count: Int { get nonmutating set }
    subscript(index: Int, default fallback: Item) -> Item { get throws }
    init?(_ items: Item...)
}
public final class Node<T>: Base, @unchecked Sendable {
    weak private(set) var parent: Node<Array<T>>?
    lazy var depth = { 0 }()
    class var kind: Any.Type { Self.self }
    var count = 0 { willSet(new) { } didSet { } }
    var items = [T]() { didSet { } }
    required convenience init() throws(Failure) { self.init(0) }
    static func ==<U>(left: Node<U>, right: Node<U>) -> Bool { true }
    deinit {}
}
indirect enum Tree: Int { case leaf = -1, node(Tree, label: String = "", (Int) -> Int), `default` }
extension Array.SubSequence: P where Element == Int! {}
