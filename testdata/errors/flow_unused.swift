func tidy(_ list: [Int]) -> Int {
    var sorted = list
    let spare = 0
    var low = 0, high = 9
    sorted.sorted()
    for index in list.indices { low += 1 }
    low == high
    return list.enumerated().filter { index, value in index > 0 }.count
}
