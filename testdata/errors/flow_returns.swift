func sign(_ n: Int) -> Int {
    guard n != 0 else { print("zero") }
    if n > 0 { return 1 }
}
func total(_ list: [Int]) -> Int {
    let sum = list.reduce(0, +)
    sum
}
func stop() -> Never { print("stopping"); print("stopped") }
let pick = { (n: Int) -> Int in
    for i in 0..<n { return i }
}
func forever(_ n: Int) -> Int { n + forever(n - 1) }
struct Loop { var value: Int { self.value } }
