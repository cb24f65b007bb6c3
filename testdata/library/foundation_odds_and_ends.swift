// Smaller parts of Foundation and of the C library, and characters whose properties are unusual.
import Foundation

for encoding in [String.Encoding.utf16, .utf16BigEndian, .utf16LittleEndian] {
    let data = "é😀".data(using: encoding)!
    print(Array(data), String(data: data, encoding: encoding)!, "é😀".lengthOfBytes(using: encoding))
}
var data = Data(count: 4), copied = [UInt8](repeating: 0, count: 2)
data.withUnsafeMutableBytes { (bytes: UnsafeMutableRawBufferPointer) in bytes.copyBytes(from: [1, 2, 3]) }
data.resetBytes(in: 0..<1)
data.count = 3
data.copyBytes(to: &copied, from: 1..<3)
let object = NSMutableData()
object.append(&copied, length: 2)
object.append(data)
print(Array(data), Data(base64Encoded: data.base64EncodedData()) == data, object, object.length, object.bytes.load(as: UInt8.self))

let scanner = Scanner(string: "12 3.5 ff 0.1 99999999999")
var (whole, real, hex) = (0, 0.0, UInt32(0))
print(scanner.scanInt(&whole), scanner.scanDouble(&real), scanner.scanHexInt32(&hex), whole, real, hex, scanner.scanLocation, scanner.scanDecimal()!, scanner.scanInt64()!)

print(String(format: "%.2f|%8d|%-8d|%d", locale: Locale(identifier: "en_US"), -1234.5, 12345, 12345, 123), String.localizedStringWithFormat("%ld", 1234567))
print(String(format: "%.1f", locale: Locale(identifier: "en_US_POSIX"), 1234.5), String(format: "%5s|", ("ab" as NSString).utf8String!))
print(0.256.formatted(.percent), 25.formatted(.percent), 1234.565.formatted(.number.precision(.fractionLength(2))), 3.formatted(.currency(code: "USD")),
      1234.5.formatted(.number.grouping(.never).precision(.fractionLength(0...3))), Decimal(5).formatted(.currency(code: "USD").locale(Locale(identifier: "en_US"))))

struct Player { let name: String, score: Int }
var players = [Player(name: "b10", score: 1), Player(name: "B", score: 2), Player(name: "b9", score: 1), Player(name: "a", score: 2)]
print(players.sorted(using: KeyPathComparator(\.score)).map(\.name))
players.sort(using: [KeyPathComparator(\.score, order: .reverse), KeyPathComparator(\.name)])
print(players.map(\.name), stride(from: Date(timeIntervalSince1970: 0), to: Date(timeIntervalSince1970: 3), by: 2).map(\.timeIntervalSince1970))

var text = [CChar](repeating: 0, count: 20)
strcpy(&text, "ab")
strcat(&text, ",c")
setenv("ODD", "end", 1)
print(String(cString: text), strcspn(text, ","), String(cString: getenv("ODD")), String(cString: strerror(ENOENT)))

print("Ⅷ٣㊿貳卅".map(\.wholeNumberValue), "∑^|ℏ𝐀♠a".map(\.isMathSymbol), "ǅªℝßÉ".map { [$0.isUppercase, $0.isLowercase, $0.isCased] })

// Offsets in UTF-16 are remembered from one question to the next, until the string changes.
var long = String(repeating: "é😀a", count: 200)
func probe() { print([700, 301, 302, 799, 90].map { long.utf16[String.Index(utf16Offset: $0, in: long)] }, long.utf16.count, long.lastIndex(of: "😀")!.utf16Offset(in: long)) }
probe(); long += "😀"; probe(); long.removeFirst(); probe()

// What Foundation's search takes for a character.
for (text, part) in [("a👨\u{200D}👩", "👨"), ("a👨\u{200D}👩", "👩"), ("👍🏽", "👍"), ("🇫🇷🇩🇪", "🇷🇩"), ("e\u{301}", "e"), ("Maß", "ASS"), ("MASS", "aß"), ("ß", "s")] {
    print([[], .backwards, .caseInsensitive, [.caseInsensitive, .backwards]].map { text.range(of: part, options: $0) != nil })
}
