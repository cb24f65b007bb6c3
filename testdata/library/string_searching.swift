// Searching without Foundation.
let text = "the cat and the hat; the end"
print(text.contains("and"), text.contains("dog"), text.contains(text.suffix(3)), text.hasPrefix(""), text.hasSuffix("end"))
print(text.ranges(of: "the").map { text.distance(from: text.startIndex, to: $0.lowerBound) }, text[text.firstRange(of: "hat")!])
print(text.replacing("the", with: "a"), text.replacing("t", with: "", maxReplacements: 2), "abc".replacing("", with: "-"))
print(text.trimmingPrefix("the "), text.trimmingPrefix("cat"), text.split(separator: "the "), "abc".split(separator: ""))
var edited = text
edited.replace("at", with: "og")
edited.trimPrefix("the")
print(edited)
print("a,b,,c".split(separator: ",", maxSplits: 2, omittingEmptySubsequences: false), ",,a,,b".split(separator: ",", maxSplits: 1))
let accents = "re\u{301}sume\u{301} rose"
print(accents.contains("é"), accents.contains("re"), accents.split(separator: "é"), accents.split(separator: "e"))
print("x\r\ny\nz".split(separator: "\n"), "x\r\ny\nz".split(separator: "\r\n"), "🇳🇴🇸🇪".hasPrefix("🇳🇴"), "🇳🇴🇸🇪".contains("🇴🇸"))
print("\u{212A}" == "K", Character("\u{212A}") == "K", Set(["\u{212A}", "K"]).count, Set<Character>(["\u{212A}", "K"]).count)
let long = String(repeating: "é", count: 40), decomposed = String(repeating: "e\u{301}", count: 40)
print(long == decomposed, long + "a" < decomposed + "b", Set([long, decomposed]).count, Set([long[...], decomposed[...]]).count)
