// stdout-through: cksum
// Seeded strings of pieces that join, reorder and normalize, put through each operation.
var seed = 7
func next(_ bound: Int) -> Int {
    seed = seed * 48271 % 2_147_483_647
    return seed % bound
}
let plain = ["a", "b", "A", " ", ",", "ab", "1", "longer piece ", "\n"]
let mixed = plain + ["é", "e\u{301}", "\u{301}", "\u{323}", "\r", "\r\n", "\0", "😀", "🇳", "🇴", "\u{200D}", "한", "\u{1112}", "\u{1161}",
                     "ß", "\u{212A}", "K", "я", "世"]
func make(upTo count: Int) -> String {
    let pieces = next(3) == 0 ? plain : mixed
    return (0..<next(count)).map { _ in pieces[next(pieces.count)] }.joined()
}
for _ in 0..<1500 {
    var text = make(upTo: 9)
    let other = make(upTo: 3), skipped = next(text.count + 1)
    var part = text.dropFirst(skipped).prefix(next(4))
    print(text.count, text.utf16.count, text.map(\.utf8.count), text.reversed().map(\.utf8.count), part, part.count)
    print(text < other, text == other, part == other, part < other, text.hasPrefix(part), text.hasSuffix(other))
    print(String(text.sorted()), Set(text).count, text.uppercased(), text.lowercased(), text.debugDescription)
    print(text.split(separator: "\n", maxSplits: 1, omittingEmptySubsequences: false), part.split(separator: "a"))
    print(text.split(separator: other), text.ranges(of: other).count, text.dropLast(2), text.suffix(3))
    text.replaceSubrange(part.startIndex..<part.endIndex, with: other)
    text += other
    text.insert(contentsOf: other, at: text.startIndex)
    part.append(contentsOf: other)
    print(text.popLast() as Any, text, part.popFirst() as Any, part)
}
