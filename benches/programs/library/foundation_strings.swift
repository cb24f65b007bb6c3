// Foundation's formatting, replacing, splitting, trimming and regular expressions.
// args: 16 100000
// timed: each argument
import Foundation

func run(size: Int, rounds: Int) -> Int {
    let numbers = (0..<size).map { $0 &* 2_654_435_761 % 1_000_003 }
    var total = 0
    for round in 0..<rounds {
        let text = numbers.map { String(format: "%04d", ($0 &+ round) % 9999) }.joined(separator: ", ")
        for field in text.replacingOccurrences(of: "1", with: "22").components(separatedBy: ",") {
            total &+= field.trimmingCharacters(in: .whitespaces).count
        }
        total &+= text.replacingOccurrences(of: "[0-4]+,", with: ";", options: .regularExpression).count
    }
    return total
}

for size in CommandLine.arguments.dropFirst().map({ Int($0)! }) {
    print(run(size: size, rounds: 200_000 / size))
}
