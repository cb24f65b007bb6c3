// args: 1000000
// Sorts pseudo-random integers in place with quicksort, and then looks others up by bisection.

func quicksort<T: Comparable>(_ items: inout [T], _ low: Int, _ high: Int) {
    guard low < high else { return }
    let pivot = items[high]
    var boundary = low
    for index in low..<high where items[index] < pivot {
        items.swapAt(boundary, index)
        boundary += 1
    }
    items.swapAt(boundary, high)
    quicksort(&items, low, boundary - 1)
    quicksort(&items, boundary + 1, high)
}

func rank(of wanted: Int, in items: [Int]) -> Int {
    var (low, high) = (0, items.count)
    while low < high {
        let middle = (low + high) / 2
        if items[middle] < wanted { low = middle + 1 } else { high = middle }
    }
    return low
}

func run(_ count: Int) {
    var seed = 42
    var total = 0
    for _ in 0..<20 {
        var values = (0..<count / 10).map { _ -> Int in
            seed = seed * 48271 % 2_147_483_647
            return seed
        }
        let queries = values
        quicksort(&values, 0, values.count - 1)
        for query in queries { total += rank(of: query / 2, in: values) }
    }
    print(total)
}

run(Int(CommandLine.arguments[1])!)
