func statements(list: [Int]) {
    for (var i = 0; i < 3; i += 1) { print(i) }
    if list.isEmpty print("empty")
    let a = 1 let b = 2
    let c = a +b
    let d = a > b? a : b
    print(a b)
    print(a, b,)
    guard a > 0 { return }
    do { print(a) } while a < 3
    switch a {
    case 1:
    case 2: print(2)
    default: break
    case 3: break
    }
    if a > 1 { } elif a > 0 { }
    let mixed = [1: 2, 3]
}
function greet() {}
int count = 0
let class = 1
}
