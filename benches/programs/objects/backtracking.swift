// args: 9
// Lists permutations and subsets by backtracking, and parses sums with closure combinators.

func permutations(_ rest: [Int], _ chosen: inout [Int], _ found: inout [[Int]]) {
    if rest.isEmpty { return found.append(chosen) }
    for (index, item) in rest.enumerated() {
        var others = rest
        others.remove(at: index)
        chosen.append(item)
        permutations(others, &chosen, &found)
        chosen.removeLast()
    }
}

func subsets(_ items: [Int], _ at: Int, _ chosen: [Int]) -> Int {
    at == items.count ? chosen.count : subsets(items, at + 1, chosen) + subsets(items, at + 1, chosen + [items[at]])
}

typealias Parser = ([UInt8], Int) -> (value: Int, next: Int)?

func byte(in range: ClosedRange<UInt8>) -> Parser {
    { text, at in at < text.count && range.contains(text[at]) ? (Int(text[at] - range.lowerBound), at + 1) : nil }
}

func chain(_ item: @escaping Parser, _ mark: @escaping Parser, _ join: @escaping (Int, Int) -> Int) -> Parser {
    { text, at in
        guard var left = item(text, at) else { return nil }
        while let between = mark(text, left.next), let right = item(text, between.next) {
            left = (join(left.value, right.value), right.next)
        }
        return left
    }
}

let n = Int(CommandLine.arguments[1])!
var chosen: [Int] = []
var found: [[Int]] = []
permutations(Array(1...n), &chosen, &found)
print(found.count, found[found.count / 3], subsets(Array(0..<2 * n + 2), 0, []))
let sum = chain(chain(byte(in: 48...57), byte(in: 42...42), *), byte(in: 43...43), +)
let text = Array((String(repeating: "3*4+5+2*2*2+", count: 1000) + "1").utf8)
print((0..<n * 100).reduce(0) { total, round in total + sum(text, round % 2 * 2)!.value })
