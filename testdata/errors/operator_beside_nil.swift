print(Array(sequence(first: !100) { $0 > 1 ? $0 / 3 : nil }))
