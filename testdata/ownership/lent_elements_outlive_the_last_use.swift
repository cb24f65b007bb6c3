// heap: unchecked
// Each array is last named where one of its elements is lent. Its memory must not serve the array made meanwhile.
@inline(never) func disturb(_ n: Int) -> [Int] { [Int](repeating: 9, count: n) }

@inline(never) func bump(_ value: inout Int, _ n: Int) {
    let other = disturb(n)
    value += 1
    print(value, other)
}

@inline(never) func bump(pointer: UnsafeMutablePointer<Int>, _ n: Int) { bump(&pointer.pointee, n) }

@inline(never) func lend(_ n: Int) {
    var (a, b, c, d) = (Array(1...n), Array(1...n), Array(1...n), Array(1...n))
    bump(&a[1], n)
    bump(pointer: &b[1], n)
    bump(pointer: &c, n)
    withUnsafeMutablePointer(to: &d[1]) { pointer in
        let again = { bump(pointer: pointer, n) }
        for _ in 0..<n { again() }
    }
}

@inline(never) func lendOnlyInOut(_ n: Int) {
    var a = Array(1...n)
    bump(&a[1], n)
    print(disturb(n))
}

lend(3)
lendOnlyInOut(3)
