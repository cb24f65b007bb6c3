// The helpers that programs add to strings.
extension StringProtocol {
    subscript(offset: Int) -> Character { self[index(startIndex, offsetBy: offset)] }
    subscript(range: Range<Int>) -> SubSequence { prefix(range.upperBound).dropFirst(range.lowerBound) }
    var isPalindrome: Bool { elementsEqual(reversed()) }
    var words: [String] { split(separator: " ").map { String($0) } }
}
extension String {
    subscript(range: ClosedRange<Int>) -> String {
        let start = index(startIndex, offsetBy: range.lowerBound)
        return String(self[start...index(start, offsetBy: range.count - 1)])
    }
    static func * (text: String, times: Int) -> String { String(repeating: text, count: times) }
    mutating func shout() { self = uppercased() + "!" }
    init(initialsOf name: String) { self.init(name.words.compactMap(\.first)) }
}
extension Character {
    var isVowel: Bool { "aeiou".contains(self) }
}
func longest<S: StringProtocol>(_ texts: [S]) -> S? { texts.max { $0.count < $1.count } }

var motto = "never odd or even"
print(motto[6], motto[6..<9], motto[10...11], motto.dropFirst(6)[1], "añoña".isPalindrome, motto.words)
print(motto.filter(\.isVowel), longest(motto.split(separator: " ")) ?? "", "-" * 5, String(initialsOf: motto))
motto.shout()
print(motto, motto.prefix(5) == "NEVER", "NEVER" == motto.prefix(5), motto.prefix(2) < motto, motto.suffix(1) != motto)
switch motto.prefix(3) {
case "NEV": print("matched")
default: print("missed")
}
switch motto.first! {
case "a"..."z": print("lower")
case "A"..."Z": print("upper")
default: print("other")
}
print(Set(motto.split(separator: "E")).count, motto.sorted().map(String.init).joined(), motto.max()!, motto.min()!.isWhitespace)
print(zip("abc", "abd").filter { $0 != $1 }.count, "abc".enumerated().map { "\($0)\($1)" }, "abc".starts(with: "ab"))
print(type(of: motto.prefix(5).filter(\.isLetter)), motto.prefix(5).filter { $0 != "E" } + motto.suffix(1))
