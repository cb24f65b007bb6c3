struct Folder { var name: String; var children: [Folder] = []; var size: Int { children.reduce(1) { $0 + $1.size } } }
struct Machine { let step: (Int) -> (Int, Machine) }
func adder(_ total: Int) -> Machine { Machine { (total + $0, adder(total + $0)) } }
enum JSON { case null, number(Double), list([JSON]), object([String: JSON]) }
enum Stream<T> { case end; indirect case more(T, () -> Stream<T>) }
func from(_ n: Int) -> Stream<Int> { n > 3 ? .end : .more(n) { from(n + 1) } }
var root = Folder(name: "/", children: [Folder(name: "a")])
let before = root
root.children[0].children.append(root)
root.children[0].children[0].name = "copy"
print(before.size, root.size, root)
print(adder(0).step(1).1.step(2).1.step(3).0)
print(JSON.list([.null, .object(["k": .number(1)])]))
var stream = from(1)
while case let .more(n, rest) = stream { print(n); stream = rest() }
