final class Resource {
    let name: String
    var handler: (() -> Void)?
    init(_ name: String) { self.name = name }
    deinit { print("free", name) }
    func cycle() { handler = { print(self.name) } }
    func loose() { handler = { [weak self] in print(self?.name ?? "gone") } }
}
func make() -> () -> Void {
    var held = Resource("first")
    let unused = Resource("unused")
    _ = unused.name
    return { print("holding", held.name); held = Resource(held.name + "+") }
}
func demo() {
    var action: (() -> Void)? = make()
    action?()
    action?()
    action = nil
    print("dropped")
    let a = Resource("a"), b = Resource("b")
    a.cycle()
    b.loose()
    action = b.handler
    a.handler?()
    a.handler = nil
    do {
        let inner = Resource("inner")
        let show = { [name = inner.name] in print(name) }
        show()
    }
    print("end of demo")
}
demo()
