// args: 300 20
// Multiplies matrices and joins sets, in arrays that are class fields and globals.

class DisjointSets {
    var parent: [Int]
    var size: [Int]
    init(_ count: Int) {
        parent = Array(0..<count)
        size = Array(repeating: 1, count: count)
    }
    func find(_ x: Int) -> Int {
        var x = x
        while parent[x] != x {
            parent[x] = parent[parent[x]]
            x = parent[x]
        }
        return x
    }
    func union(_ a: Int, _ b: Int) {
        var (x, y) = (find(a), find(b))
        if x == y { return }
        if size[x] < size[y] { swap(&x, &y) }
        parent[y] = x
        size[x] += size[y]
    }
}

let n = Int(CommandLine.arguments[1])!
var distance = [[Int]](repeating: [Int](repeating: 0, count: n), count: n)
var seed = 9
func next(_ bound: Int) -> Int {
    seed = seed * 48271 % 2_147_483_647
    return seed % bound
}

func relax() {
    for k in 0..<n {
        for i in 0..<n {
            for j in 0..<n { distance[i][j] = min(distance[i][j], distance[i][k] + distance[k][j]) }
        }
    }
}

for i in 0..<n { for j in 0..<n { distance[i][j] = next(1000) } }
relax()
print(distance.map { $0.reduce(0, +) }.reduce(0, +))
for _ in 0..<Int(CommandLine.arguments[2])! {
    let sets = DisjointSets(n * n)
    for _ in 0..<n * n { sets.union(next(n * n), next(n * n)) }
    print(sets.size[sets.find(0)])
}
