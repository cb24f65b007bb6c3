// traps: Assertion failed: 3 is odd
// levels: -Onone
for number in [2, 3] {
    assert(number % 2 == 0, "\(number) is odd")
    print(number)
}
