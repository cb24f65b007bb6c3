// An index prints as Swift's does, however it was made. Most are shown here as offset and low bits.
import Foundation

func bits(_ index: String.Index?) -> String {
    guard let index, let raw = Int("\(index)".filter(\.isNumber)) else { return "nil" }
    return "\(raw >> 16):\(String(raw & 0xFFFF, radix: 16))"
}
func bounds(_ range: Range<String.Index>?) -> String { bits(range?.lowerBound) + "..<" + bits(range?.upperBound) }
func ends(_ part: Substring) -> String { bounds(part.startIndex..<part.endIndex) }
func line(_ items: [String]) { print(items.joined(separator: " ")) }

func walk<View: BidirectionalCollection>(_ view: View) where View.Index == String.Index {
    let (start, end) = (view.startIndex, view.endIndex)
    var found: [String.Index?] = Array(view.indices) + view.indices.reversed()
    for distance in [0, 1, view.count] {
        found += [view.index(start, offsetBy: distance), view.index(start, offsetBy: distance, limitedBy: end)]
        found += [view.index(end, offsetBy: -distance), view.index(end, offsetBy: -distance, limitedBy: start)]
    }
    line(found.map(bits))
}

for text in ["abcabd", "aé😀e\u{301}b\r\nab"] {
    let inner = text.dropFirst().dropLast()
    walk(text); walk(text.utf8); walk(text.utf16); walk(text.unicodeScalars)
    walk(inner); walk(inner.utf8); walk(inner.utf16); walk(inner.unicodeScalars)
    line([0, 1, 3, 99].map { bits(String.Index(utf16Offset: $0, in: text)) })
    line([text.prefix(2), text.suffix(2), text.prefix(99), text.dropFirst(99), text.drop { $0 != "b" }].map(ends))
    line((text.split(separator: "b") + text.split(separator: "ab") + inner.split { $0 == "b" }).map(ends))
    line([text.firstIndex(of: "a"), text.firstIndex(of: "b"), text.lastIndex(of: "a")].map(bits))
    line([text.firstRange(of: "ab"), text.range(of: "a"), inner.range(of: "b"), text.rangeOfCharacter(from: ["b"])].map(bounds))
    line(text.ranges(of: "b").map(bounds) + [bounds(text.lineRange(for: text.startIndex..<text.startIndex))])
    for byte in text.utf8.indices.prefix(6) {
        line([byte.samePosition(in: text), byte.samePosition(in: text.utf16), byte.samePosition(in: text.unicodeScalars),
              text.index(byte, offsetBy: 0), text.index(after: byte), text.utf16.index(after: byte)].map(bits) + [ends(text[byte...])])
    }
    var edited = inner
    edited.removeFirst(); print(ends(edited), terminator: " ")
    edited.insert("x", at: edited.startIndex); print(ends(edited))
}

// An index inside a character is rounded down to it, except by a subscript.
let joined = "xe\u{301}\u{302}y🇫🇷🇩🇪z"
for i in joined.unicodeScalars.indices {
    print(joined[i].unicodeScalars.count, joined.distance(from: joined.startIndex, to: i), bits(joined.index(after: i)),
          bits(joined.index(i, offsetBy: 0)), joined[i...].count, bits(joined[i...].index(after: i)))
}
print(joined.startIndex..<joined.endIndex, [joined.endIndex])

// A slice of a view is a substring's view.
print(String(reflecting: type(of: joined.utf8.dropFirst())), joined.utf16.dropFirst(6), joined.unicodeScalars.first!.utf8)
print([1, 3].map { String(joined.utf8.prefix($0)) }, [1, 6].map { String(joined.utf16.prefix($0)) })
let long = String(repeating: "é😀a", count: 300)
print(long.utf16.count, [511, 513, 514].map { bits(long.utf16.index(long.startIndex, offsetBy: $0)) })
