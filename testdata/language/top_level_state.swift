var calls = 0
let limit = 3
var names: [String] = []
let (width, height) = (4, 5)
let late: Int
func record(_ name: String) -> Int { calls += 1; names.append(name); return calls }
struct Probe { var area: Int { width * height + limit } }
late = record("late")
let sum = calls + record("sum") + calls
guard let parsed = Int("12") else { fatalError() }
defer { print("deferred", calls) }
for i in 0..<limit { let square = i * i; calls += square }
let bump = { calls += limit }
bump()
print(sum, parsed, Probe().area, names, calls, late)
