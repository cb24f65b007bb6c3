import Foundation

let text = "One fish, two Fish, red FISH"
func offsets(_ range: Range<String.Index>?) -> String {
    range.map { "\($0.lowerBound.utf16Offset(in: text))-\($0.upperBound.utf16Offset(in: text))" } ?? "none"
}
print(offsets(text.range(of: "fish", options: [.caseInsensitive, .backwards])), offsets(text.range(of: "fish", options: .anchored)))
print(offsets(text.range(of: "o", range: text.firstIndex(of: ",")!..<text.endIndex)), offsets(text.range(of: "")))
print(text.replacingOccurrences(of: "fish", with: "cat", options: .caseInsensitive), text.contains(""))
print(text.replacingCharacters(in: text.range(of: "two")!, with: "2"), text.replacingCharacters(in: ...text.startIndex, with: ""))
print(text.localizedCaseInsensitiveContains("RED"), text.commonPrefix(with: "One fist"), text.appending("!"))
print("a".compare("B").rawValue, "a".caseInsensitiveCompare("A") == .orderedSame, "v9".compare("v10", options: .numeric).rawValue)
print("Crème Brûlée".folding(options: [.diacriticInsensitive, .caseInsensitive], locale: nil), "é".decomposedStringWithCanonicalMapping.utf8.count)
print("hello wORLD it's a-b 1st élan".capitalized, "😀é".padding(toLength: 6, withPad: "ab", startingAt: 1), "long".padding(toLength: 2, withPad: " ", startingAt: 0))
debugPrint("a\r\nb".components(separatedBy: "\n"), "a\r\nb".components(separatedBy: .newlines), "a\r\nb".replacingOccurrences(of: "\r", with: ""))
print("a--b--".components(separatedBy: "--"), "abc".components(separatedBy: ""), text.dropFirst(4).components(separatedBy: ", "))
"x\ny\r\n\nz\n".enumerateLines { line, stop in print("[\(line)]", terminator: ""); stop = line == "z" }
print("a b/é".addingPercentEncoding(withAllowedCharacters: .urlQueryAllowed)!, "a%20%C3%A9".removingPercentEncoding!, "%zz".removingPercentEncoding as Any)
let poem = "one\ntwo\r\nthree"
debugPrint(poem[poem.lineRange(for: poem.range(of: "w")!)], poem[poem.lineRange(for: poem.endIndex...)], poem.contains("\r"))
print(String(utf16CodeUnits: [72, 105], count: 2), Data("abc".utf8).range(of: Data("bc".utf8))!, poem[poem.localizedStandardRange(of: "TWÖ")!])
