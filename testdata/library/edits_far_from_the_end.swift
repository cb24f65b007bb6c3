// Long stretches of bytes move a short way, up and down, from every alignment.
func digest<S: Sequence>(_ bytes: S) -> Int where S.Element == UInt8 { bytes.reduce(0) { $0 &* 31 &+ Int($1) } }

var bytes = (0..<9000).map { UInt8($0 % 251) }
var text = String(decoding: bytes.map { $0 % 26 + 97 }, as: UTF8.self)
for place in 0..<70 {
    bytes.remove(at: place)
    bytes.removeSubrange(place..<place * 2)
    bytes.insert(UInt8(place), at: place * 3)
    text.removeFirst(place)
    text.insert("é", at: text.index(text.startIndex, offsetBy: place))
}
print(bytes.count, digest(bytes), text.count, digest(text.utf8))
