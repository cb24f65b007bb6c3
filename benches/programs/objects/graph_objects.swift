// args: 200000 6
// Builds a graph of class instances, and runs Dijkstra's algorithm on it with a generic binary heap.

final class Vertex {
    var edges: [Edge] = []
    var distance = Int.max
}

struct Edge {
    let target: Vertex
    let weight: Int
}

struct Heap<Element> {
    private var items: [Element] = []
    let precedes: (Element, Element) -> Bool

    init(by precedes: @escaping (Element, Element) -> Bool) { self.precedes = precedes }

    mutating func push(_ item: Element) {
        items.append(item)
        var child = items.count - 1
        while child > 0 && precedes(items[child], items[(child - 1) / 2]) {
            items.swapAt(child, (child - 1) / 2)
            child = (child - 1) / 2
        }
    }

    mutating func pop() -> Element? {
        guard !items.isEmpty else { return nil }
        items.swapAt(0, items.count - 1)
        let top = items.removeLast()
        var parent = 0
        while true {
            var best = parent
            for child in [2 * parent + 1, 2 * parent + 2] where child < items.count {
                if precedes(items[child], items[best]) { best = child }
            }
            if best == parent { return top }
            items.swapAt(parent, best)
            parent = best
        }
    }
}

func run(size: Int, searches: Int) {
    var seed = 5
    func next(_ bound: Int) -> Int {
        seed = seed * 48271 % 2_147_483_647
        return seed % bound
    }
    let vertices = (0..<size).map { _ in Vertex() }
    for (index, vertex) in vertices.enumerated() {
        for _ in 0..<4 {
            vertex.edges.append(Edge(target: vertices[(index + 1 + next(50)) % size], weight: 1 + next(100)))
        }
    }
    for _ in 0..<searches {
        for vertex in vertices { vertex.distance = .max }
        var heap = Heap<(Int, Vertex)> { $0.0 < $1.0 }
        heap.push((0, vertices[next(size)]))
        while let (distance, vertex) = heap.pop() {
            if vertex.distance <= distance { continue }
            vertex.distance = distance
            for edge in vertex.edges where edge.target.distance == .max {
                heap.push((distance + edge.weight, edge.target))
            }
        }
        print(vertices.lazy.map { $0.distance }.filter { $0 < .max }.reduce(0, +))
    }
    for vertex in vertices { vertex.edges = [] }
}

run(size: Int(CommandLine.arguments[1])!, searches: Int(CommandLine.arguments[2])!)
