let sequences = [AnySequence([1, 2]), AnySequence(3...4), AnySequence { (5..<7).makeIterator() }, AnySequence(Set([7]))]
print(sequences.flatMap { $0 }, Array(sequences[1].dropFirst()), Array(AnySequence(1...).prefix(2)), sequences[0].map { $0 * 2 })
let iterator = AnyIterator([1, 2, 3].makeIterator()), shared = iterator
print(iterator.next()!, shared.next()!, Array(iterator), shared.next() as Any)
let forward = AnyCollection("hello")
print(forward.count, forward.first!, String(forward.dropFirst(2)), forward[forward.index(forward.startIndex, offsetBy: 1)], forward.filter { $0 != "l" })
let both = AnyBidirectionalCollection([1, 2, 3].lazy.filter { $0 != 2 })
print(both.last!, Array(both.reversed()), both.distance(from: both.endIndex, to: both.startIndex))
var random = AnyRandomAccessCollection(10..<20)
print(random.popFirst()!, random.popLast()!, random.count, Array(random.suffix(2)), random.firstIndex(of: 12)! < random.endIndex, Array(AnyCollection(random).prefix(1)))
