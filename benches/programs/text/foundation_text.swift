// args: 60000
// Trims, replaces, splits and formats lines with Foundation.
import Foundation

func run(_ count: Int) {
    var total = 0
    for number in 0..<count {
        let line = "  item \(number), value, other text here  "
        let fields = line.trimmingCharacters(in: .whitespaces).replacingOccurrences(of: "value", with: "v").components(separatedBy: ", ")
        if fields[0].contains("99") { total += 1 }
        total += String(format: "%05d %.2f", number, Double(number) / 3).count + fields.count
    }
    print(total)
}

run(Int(CommandLine.arguments[1])!)
