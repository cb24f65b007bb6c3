```swift
func area(): Int { 1 }
let count Int = 1
var grid: Int[] = []
var step: Int -> Int
var pair: [Int, Int]
let primes = {2, 3, 5}
let double = { x: Int in x * 2 }
print "hello"
print(f"{count}")
print(count))
print（count）
print("\(count")
for i, j in pairs {}
for let i in 0..<3 {}
if count > 0: print(count)
if let n = number where n > 0 {}
repeat print(1) while true
try { risky() } catch { }
if case let .some(let n) = number {}
var shape: any Shape? = nil
func later(@escaping work: () -> Void) {}
struct Point {
    x: Int
    length() -> Int { 1 }
    var y: Int { get { 1 } private set {} }
    struct Type {}
}
enum Suit { hearts, spades }
enum Empty { case nothing() }
let list = [
#if DEBUG
    1,
#else if TESTING
#endif
]
#if os(Linux)
func opened() {
#endif
}
<<<<<<< HEAD
