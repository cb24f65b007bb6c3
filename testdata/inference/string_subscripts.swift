// levels: -Onone
// Subscripts overloaded on range types.
extension String {
    subscript(i: Int) -> Character { self[index(startIndex, offsetBy: i)] }
    subscript(r: Range<Int>) -> String { String(self[index(startIndex, offsetBy: r.lowerBound)..<index(startIndex, offsetBy: r.upperBound)]) }
    subscript(r: ClosedRange<Int>) -> String { self[r.lowerBound..<r.upperBound + 1] }
    subscript(r: PartialRangeFrom<Int>) -> String { self[r.lowerBound..<count] }
}
let s = "hello"
print(s[1], s[1..<3], s[0...1], s[2...], s[0] == "h", s[1..<2] + "x", String(s[4]) + s[0...0])
