struct Broken {
    print("no statements here")
    func untyped(x) {}
    func late() -> Int throws { 1 }
    func old(inout x: Int) {}
    let computed: Int { 1 }
    var onlySet: Int { set {} }
    private public var twice = 1
    var callback: (value: Int) -> Void
    var stored: inout Int
}
class Child extends Parent {}
#if os(Linux) + 1
#endif
#warning("a note")
#error("a stop")
func unclosed() {
    if true {
        print(1)
    print(2)
}
