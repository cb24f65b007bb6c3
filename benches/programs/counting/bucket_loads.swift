// args: 1009 150000000
// Spreads keys over a number of buckets that is known only at run time, and finds the fullest.

let size = Int(CommandLine.arguments[1])!
let keys = Int(CommandLine.arguments[2])!
var loads = [Int](repeating: 0, count: size)
for key in 0..<keys {
    loads[((key &* 2_654_435_761) >> 3) % size] += 1
}
print(loads.min()!, loads.max()!)
