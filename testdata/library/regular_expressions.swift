// ICU's syntax and matching, through NSRegularExpression and the options of strings.
import Foundation

func show(_ patterns: [String], in text: String, _ options: NSRegularExpression.Options = []) {
    for pattern in patterns {
        guard let regex = try? NSRegularExpression(pattern: pattern, options: options) else { print(pattern, "invalid"); continue }
        let matches = regex.matches(in: text, range: NSRange(text.startIndex..., in: text))
        print(pattern, matches.map { match in
            (0..<match.numberOfRanges).map(match.range(at:)).map { $0.location == NSNotFound ? "-" : "\($0.location)+\($0.length)" }.joined(separator: ",")
        }.joined(separator: " "))
    }
}

show(["(", "", "a{2,1}", "*a", "a**", "[a", "\\", "a{x}", "}", "]", "[]", "[]a]", "[^]a]", "\\y", "[b-a]", "(?<n>a)(?<n>b)", "\\2(a)",
      "(?<=a*)b", "a{,2}", "[a-]", "[\\w-.]", "[a-\\d]", "(?P<n>a)", "(?=a)*", "\\b+", "a|*", "[a&&b]", "[a&b]", "[+--]", "[${}]", "[:alpha:]",
      "[a-c-e]", "\\pL", "a)", "[-a]", "[^-]+", "[[a-z]&&[^aeiou]]", "[[a-e]--[b]]", "[[:punct:][:space:]]", "[[:^alpha:]]+", "\\Q]}y.\\E?",
      "[\\]\\[]", "\\x61\\u002d\\x{62}", "\\0141", "(?:)", "()|a", "[!@#$%^&*()_+\\-=]", "[+-]", "[*-/]", "[\\W_]+", "(?#note)a"], in: "a-b]}y.&$,{:de")
show(["a*", "a*?", "a+?b", "a++a", "(?>a|ab)c", "(a|ab)(c|bcd)", "(?:(a)|b)*", "(a*)*", "(a*)+", "(a|b){2,3}?", "(a{1,2}){2}", "(.)\\1", "(?<x>.)b\\k<x>",
      "(?=(a+))a", "a(?!a)", "(?<=a|bc)d?", "(?<!a)b", "(?:a|(x))\\1", "((a)|(b))+?c", "(?:a?){3}b", "(?:a*?)*c", "^(?=.*c)(?=.*d).{4,}$", "a{2}|b{0}c"], in: "aababcdabc")
show(["^.", ".$", "$", "^", "\\Z", "\\z", "\\A.", ".+", "\\R", "\\s", "\\h", "(?m)^", "(?m)$", "(?s).", "(?m:^c)|b$"], in: "a b\r\nc\n\nb\n")
show(["\\w+", "\\b", "\\B", "\\d", ".", "\\X", "\\p{Lu}", "\\P{L}+", "[^a-z]", "(?i)É|σ", "(?i)[^é]", "[가-힣]+", "(?<=😀).", "\\p{P}"], in: "é😀e\u{301}_Σς ٣한글!")
show(["AB", "[A-B]+", "(a)\\1", "(?-i)a", "\\p{Lu}"], in: "aAbB", .caseInsensitive)
show(["a b # comment\n c", "[a c]+"], in: "abc a c", .allowCommentsAndWhitespace)
show(["a.("], in: "ab( a.(", .ignoreMetacharacters)

let text = "John Smith <john@ex.com>, Zoë Ko <zk@ex.org>"
let whole = NSRange(location: 0, length: text.utf16.count)
let person = try NSRegularExpression(pattern: #"(\w+) (?<last>\w+) <([^>]+)>"#)
for match in person.matches(in: text, options: [], range: whole) {
    print(match.range, text[Range(match.range(withName: "last"), in: text)!], NSString(string: text).substring(with: match.range(at: 3)))
}
let tail = NSMakeRange(5, whole.length - 5)
print(person.numberOfCaptureGroups, person.numberOfMatches(in: text, range: tail), person.rangeOfFirstMatch(in: text, range: tail),
      person.firstMatch(in: text, options: .anchored, range: tail) == nil, person.pattern)
for template in ["$2, $1", "$4|$10|\\$1|$|${last}\\"] { print(person.stringByReplacingMatches(in: text, range: tail, withTemplate: template)) }
person.enumerateMatches(in: text, range: whole) { match, _, stop in print(match!.range); stop.pointee = true }
print(NSRegularExpression.escapedPattern(for: "1+1=[2]? (a/b)"), NSRegularExpression.escapedTemplate(for: "$1\\"))
do { _ = try NSRegularExpression(pattern: "(") } catch { print(error, error.localizedDescription) }
print(Range(NSRange(location: 1, length: 1), in: "😀a") as Any, Range(NSRange(location: 1, length: 1), in: "e\u{301}a") as Any,
      Range(NSRange(location: 1, length: 5), in: "ab") as Any, Range(NSRange(2...4)) as Any, [NSRange(location: NSNotFound, length: 0)])

let lines = "ab ab\nAb", second = lines.index(after: lines.startIndex)
for (pattern, options) in [("(", []), ("x*", []), ("b", .anchored), ("b$", []), ("A(B)", .caseInsensitive), ("\\s+", [])] as [(String, String.CompareOptions)] {
    print(lines.range(of: pattern, options: options.union(.regularExpression)) as Any,
          lines.replacingOccurrences(of: pattern, with: "<$1>", options: options.union(.regularExpression)).debugDescription)
}
print(lines.replacingOccurrences(of: "^b", with: "_", options: .regularExpression, range: second..<lines.endIndex),
      lines[second...].range(of: "(?<=a)b", options: .regularExpression)!.lowerBound.utf16Offset(in: lines))
print(String(repeating: "ab", count: 5000).range(of: "^(?:a|b)*$", options: .regularExpression) != nil)
