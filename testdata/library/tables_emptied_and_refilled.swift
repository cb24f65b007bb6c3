// Tables of every size keep their room, however few elements they hold when they are emptied.
var numbers = Set<Int>()
var names = [String: Int]()
for size in [1, 3, 4, 12, 13, 5000, 2, 40, 5000, 1, 700] {
    let earlier = (Array(numbers), Array(names.keys))
    numbers.removeAll(keepingCapacity: true)
    names.removeAll(keepingCapacity: true)
    let left = earlier.0.filter(numbers.contains).count + earlier.1.filter { names[$0] != nil }.count
    for n in 0..<size {
        numbers.insert(n * size)
        names["name \(n * size)"] = n
    }
    let found = (0..<size * 2).filter { numbers.contains($0 * size) && names["name \($0 * size)"] == $0 }.count
    print(left, numbers.count, names.count, found)
}
