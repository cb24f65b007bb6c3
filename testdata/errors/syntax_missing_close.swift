struct Counter {
    var count = 0
    mutating func add(_ values: [Int]) {
        for value in values
            where value > 0 {
            count += value
        }
        if count > 10 {
            count = 0
        print(count)
    }
}
var counter = Counter()
counter.add([1, 2])
print(counter.count)
