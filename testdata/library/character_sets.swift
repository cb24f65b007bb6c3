import Foundation

let sets: [(String, CharacterSet)] = [
    ("letters", .letters), ("alphanumerics", .alphanumerics), ("digits", .decimalDigits), ("upper", .uppercaseLetters),
    ("lower", .lowercaseLetters), ("punctuation", .punctuationCharacters), ("symbols", .symbols), ("spaces", .whitespaces),
    ("newlines", .newlines), ("control", .controlCharacters), ("range", CharacterSet(charactersIn: "a"..."f")),
]
let sample = "aZé9٣½_!+€ \t\n\u{A0}".unicodeScalars
for (name, set) in sets { print(name, sample.map { set.contains($0) ? "1" : "0" }.joined()) }
var identifier = CharacterSet.alphanumerics.subtracting(CharacterSet(charactersIn: "xyz"))
identifier.insert(charactersIn: "_$")
identifier.remove("a")
print("ax_b-$".unicodeScalars.map(identifier.contains), "ax_b-$".components(separatedBy: identifier.inverted))
print(CharacterSet.decimalDigits.isSuperset(of: CharacterSet(charactersIn: "2024")), CharacterSet(charactersIn: "2a").isSubset(of: .decimalDigits))
print(CharacterSet(charactersIn: "ab").intersection(["b", "c"]) == ["b"], CharacterSet().isEmpty)
print("--a-b--".trimmingCharacters(in: ["-"]), " \n".trimmingCharacters(in: .whitespacesAndNewlines).isEmpty, "x(1)".trimmingCharacters(in: CharacterSet.letters.union(.punctuationCharacters)))
let word = "ab12cd3"
print(word[word.rangeOfCharacter(from: .decimalDigits)!], word[word.rangeOfCharacter(from: .letters, options: .backwards)!], word.rangeOfCharacter(from: .symbols) == nil)
