let numbers = Array(0..<10)
var slice = numbers[3..<8]
slice[4] = 40
slice.append(100)
slice.insert(-1, at: 3)
print(slice, slice.startIndex, slice.endIndex, numbers, slice.removeFirst(), slice.popLast()!, slice.indices)
slice.sort(by: >)
slice.removeSubrange(5...5)
slice += [1, 2]
print(slice, slice.firstIndex(of: 1)!, type(of: slice.filter { $0 > 2 }), slice[5...] == [5, 3, 1, 2], Array(slice.reversed()))
debugPrint(slice, ContiguousArray([1]), [numbers.prefix(1)])
var queue: ArraySlice<String> = ["start"]
var served = 0
while let item = queue.popFirst(), served < 5000 {
    served += 1
    queue.append(item)
    if served % 1000 == 0 { queue.append("extra\(served)") }
}
print(queue, queue.startIndex)
var edited = numbers
edited[2...5].reverse()
edited[6...].sort(by: >)
edited[..<2] = [7, 7, 7]
print(edited)
var packed = ContiguousArray(repeating: "x", count: 2)
packed[1] += "y"
packed.append(contentsOf: ["b", "a"])
packed.sort()
packed.insert("z", at: 0)
print(packed, packed.removeLast(), packed[1...], packed == ["z", "a", "b", "x"], type(of: packed.filter { $0 > "a" }))
