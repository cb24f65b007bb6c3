// args: 6000
// Counts the characters and words of a text in several scripts.

func run(_ text: String) {
    var total = 0
    var counts: [Substring: Int] = [:]
    for _ in 0..<10 {
        total += text.count + text.uppercased().utf8.count
        for character in text where character == "é" || character.isUppercase { total += 1 }
        for word in text.split(separator: " ") { counts[word, default: 0] += 1 }
    }
    print(total, counts.count)
}

run(String(repeating: "привет café 世界 😀 naïve Über 안녕 ", count: Int(CommandLine.arguments[1])!))
