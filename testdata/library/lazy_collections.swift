let numbers = Array(1...10)
let odd = numbers.lazy.filter { $0 % 2 == 1 }, doubled = numbers.lazy.map { $0 * 2 }
print(odd.count, odd.first!, odd.last!, Array(odd.reversed()), Array(odd.dropFirst(2)), odd.startIndex, odd.index(after: 0))
print(doubled[3], Array(doubled[2..<4]), doubled.indices, Array(doubled.suffix(2)), doubled.reversed().map { $0 + 1 }.first!, doubled.contains(8))
let small = numbers.lazy.prefix { $0 < 4 }, rest = numbers.lazy.drop { $0 < 8 }
print(Array(small), small.count, small.last!, Array(rest), rest.first!, Array(rest.reversed()))
print(type(of: odd), type(of: doubled), type(of: small), type(of: numbers.lazy.compactMap { Int8(exactly: $0) }))
let eager: [Int] = numbers.lazy.map { -$0 }
print(eager.prefix(2), Array((1...).lazy.drop { $0 < 5 }.prefix { $0 < 8 }), doubled.reduce(0, +), odd.sorted(by: >), odd.map(String.init).joined(separator: "-"))
let nested = [[1, 2], [], [3], [], [4, 5]], flat = nested.joined()
print(Array(flat), flat.count, flat.last!, Array(flat.reversed()), Array(flat.dropFirst(2)), Array(nested.joined(separator: [0, 0])))
print(Array([[Int]]().joined(separator: [1])), Array([0..<2, 5..<7].joined()), Array(nested.lazy.flatMap { $0.reversed() }))
func matches(_ values: [Int], _ test: (Int) -> Bool) -> Int { withoutActuallyEscaping(test) { values.lazy.filter($0).count } }
print(matches(numbers) { $0 > 7 })
