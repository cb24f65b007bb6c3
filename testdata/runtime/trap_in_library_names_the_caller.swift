// traps: trap_in_library_names_the_caller.swift:7: Fatal error: Index out of range
func shuffle(_ numbers: inout [Int], _ limit: Int) {
    for index in 0..<limit {
        numbers.swapAt(0, index % numbers.count)
    }
    print(numbers)
    numbers.swapAt(0, limit)
}

var numbers = [1, 2, 3]
shuffle(&numbers, 5)
