// A priority queue: append, swapAt and removeLast.
// args: 16 1000000
// timed: each argument

struct Heap<Element: Comparable> {
    private var elements: [Element] = []

    mutating func push(_ element: Element) {
        var child = elements.count
        elements.append(element)
        while child > 0 && elements[child] < elements[(child - 1) / 2] {
            elements.swapAt(child, (child - 1) / 2)
            child = (child - 1) / 2
        }
    }

    mutating func pop() -> Element? {
        if elements.isEmpty { return nil }
        elements.swapAt(0, elements.count - 1)
        let least = elements.removeLast()
        var parent = 0
        while 2 * parent + 1 < elements.count {
            var child = 2 * parent + 1
            if child + 1 < elements.count && elements[child + 1] < elements[child] { child += 1 }
            if elements[parent] <= elements[child] { break }
            elements.swapAt(parent, child)
            parent = child
        }
        return least
    }
}

func run(size: Int, rounds: Int) -> Int {
    let numbers = (0..<size).map { $0 &* 2_654_435_761 % 1_000_003 }
    var total = 0
    for round in 0..<rounds {
        var heap = Heap<Int>()
        for number in numbers { heap.push(number ^ round) }
        while let least = heap.pop() { total = total &* 31 &+ least }
    }
    return total
}

for size in CommandLine.arguments.dropFirst().map({ Int($0)! }) {
    let depth = Int.bitWidth - size.leadingZeroBitCount
    print(run(size: size, rounds: 50_000_000 / (size * depth)))
}
