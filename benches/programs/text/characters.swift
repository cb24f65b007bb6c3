// args: 10000
// Classifies, counts, copies and reverses the characters of an ASCII text.

func run(_ text: String) {
    var vowels = 0, digitSum = 0, descents = 0
    var counts: [Character: Int] = [:]
    for _ in 0..<10 {
        for character in text {
            if "aeiou".contains(character) { vowels += 1 }
            digitSum += character.wholeNumberValue ?? 0
            counts[character, default: 0] += 1
        }
        let characters = Array(String(text.reversed()))
        for position in 1..<characters.count where characters[position] < characters[position - 1] { descents += 1 }
    }
    print(vowels, digitSum, descents, counts.count)
}

run(String(repeating: "the Quick brown fox 123 ", count: Int(CommandLine.arguments[1])!))
