print((0..<8).map { ($0 * 7 % 4, $0) }.sorted { $0.0 > $1.0 }.map(\.1), [1, 2, 3].sorted { $0 > $1 })
print(UInt.max.distance(to: .max - 1))

func value(of result: Result<Int, Never>) -> Int { result.get() }
print(value(of: .success(1)))
