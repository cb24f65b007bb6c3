final class Node { let id: Int; unowned var parent: Node?; init(_ id: Int) { self.id = id }; deinit { print("free", id) } }
struct Weak<T: AnyObject> { weak var value: T? }
enum Registry { static weak var current: Node? }
func clear(_ node: inout Node?) { node = nil }
var strong = (1...3).map(Node.init)
var weaks = strong.map { Weak(value: $0) }
let copies = weaks
Registry.current = strong[2]
strong[1].parent = strong[0]
print(strong[1].parent?.id as Any, strong[0].parent?.id as Any)
strong.remove(at: 1)
clear(&weaks[0].value)
print(weaks.map { $0.value?.id }, copies.map { $0.value?.id }, Registry.current?.id as Any)
func watcher() -> () -> Int? {
    weak var local = strong.last
    return { local?.id }
}
let watch = watcher()
print(watch() as Any)
strong.removeLast()
print(watch() as Any, Registry.current == nil, copies[2])
