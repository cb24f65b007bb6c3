let data = [1, 2, 1, 2, 1, 3, 1, 2]
print(data.firstRange(of: [1, 3]) as Any, data.ranges(of: [1, 2, 1]), data.contains([2, 2]), data.contains(2...2), [1].ranges(of: [] as [Int]))
print(data.split(separator: [1, 2]), data.split(separator: [1, 2], maxSplits: 1, omittingEmptySubsequences: false), data.trimmingPrefix([1, 2]), data.trimmingPrefix { $0 < 3 })
var edited = data.replacing([1, 2], with: [0], maxReplacements: 2)
edited.trimPrefix([0])
edited.replace([1], with: [7, 7])
edited.trimPrefix { $0 == 0 }
print(edited, data.index(of: 3)!, data.index { $0 > 5 } as Any, ["1", "x"].flatMap { Int($0) })
for (old, new) in [("abcabba", "cbabac"), ("", "ab"), ("same", "same"), ("move", "ovem"), ("xy", "")] {
    let difference = new.difference(from: old).inferringMoves()
    let steps = difference.map { change -> String in
        switch change {
        case let .insert(offset, element, from): return "+\(element)\(offset)\(from.map { "<\($0)" } ?? "")"
        case let .remove(offset, element, _): return "-\(element)\(offset)"
        }
    }
    print(steps, old.applying(difference) == new, new.applying(difference.inverse()) == old, "".applying(difference) as Any)
}
