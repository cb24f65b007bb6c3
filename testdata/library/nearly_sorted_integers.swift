// Sorts integers of which a few, or a few runs, are out of place.

var seed = 7
func next(_ bound: Int) -> Int {
    seed = seed * 48271 % 2_147_483_647
    return seed % bound
}

var agreeing = 0
for round in 0..<2000 {
    var numbers = (0..<round % 150).map { _ in next(100) }.sorted(by: <)
    for _ in 0..<round % 11 {
        let run = (0...next(round % 3 == 0 ? 12 : 1)).map { _ in next(120) - 10 }.sorted(by: <)
        numbers.insert(contentsOf: run, at: next(numbers.count + 1))
    }
    if numbers.sorted() == numbers.sorted(by: <) { agreeing += 1 }
}
print(agreeing)
