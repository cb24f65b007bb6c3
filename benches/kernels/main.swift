// Calls `work` a given number of times, and prints the seconds that took and a sum of the results.
import Foundation

func time(size: Int, iterations: Int) {
    // The input comes out of memory by an index that keeps changing, so no call can be folded or hoisted.
    let inputs = [Int](repeating: size, count: 8)
    var checksum = 0
    let start = Date()
    for iteration in 0..<iterations {
        checksum &+= work(inputs[iteration & 7])
    }
    print(Date().timeIntervalSince(start), checksum)
}

time(size: Int(CommandLine.arguments[1])!, iterations: Int(CommandLine.arguments[2])!)
