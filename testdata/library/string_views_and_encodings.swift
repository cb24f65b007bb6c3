let text = "a€😀z"
print(Array(text.utf8), Array(text.utf16), text.unicodeScalars.map(\.value), Array(text.utf16.reversed()))
print(text.utf8.first!, text.utf8.last!, text.utf8.dropFirst(4).count, text.utf16.count, text.dropFirst().utf16.count)
let last = text.firstIndex(of: "z")!
print(last.utf16Offset(in: text), text[String.Index(utf16Offset: 2, in: text)], text.utf8.distance(from: text.startIndex, to: last))
print(text.utf8.index(text.startIndex, offsetBy: 2).samePosition(in: text) == nil, text.unicodeScalars[last])
print(String(decoding: text.utf16, as: UTF16.self), String(decoding: [0xD800, 65] as [UInt16], as: UTF16.self))
print(String(decoding: [0x1F600] as [UInt32], as: UTF32.self), String(decoding: text.utf8.prefix(3), as: UTF8.self))
print(String(cString: [72, 105, 0, 33] as [CChar]), "hi".utf8CString.count, "hey".withCString { $0[2] })
print(String(text.unicodeScalars.filter(\.isASCII)), String(text.unicodeScalars.dropFirst(2)), text.utf8, [text.utf8])
var built = "x"
built.unicodeScalars.append("\u{301}")
built.unicodeScalars.append(contentsOf: "yz".unicodeScalars)
print(built.count, built.unicodeScalars.count, UInt8(ascii: "a"), UInt32("é" as Unicode.Scalar))
print(UnicodeScalar(65 as UInt8), UnicodeScalar(0x110000) as Any, UnicodeScalar("é").value, UnicodeScalar(String("ab")) as Any)
print(Character(UnicodeScalar(13)) == "\r", ("\r\n" as Character).asciiValue as Any, ("é" as Character).utf8.count)
print(("é" as Unicode.Scalar).escaped(asASCII: true), ["\n", "😀"] as [Unicode.Scalar])
for _ in 0..<200_000 { built.unicodeScalars.append("é") }
print(built.count)
print(String(unsafeUninitializedCapacity: 4) { bytes in bytes.initialize(fromContentsOf: "ok".utf8) })
