import Foundation

var data = "héllo".data(using: .utf8)!
data.append(33)
data.append(contentsOf: [10, 65])
print(data, Array(data), data[1], data[3...].startIndex, data.split(separator: 10).map { String(decoding: $0, as: UTF8.self) })
print(String(data: data.prefix(2), encoding: .utf8) as Any, "é".data(using: .ascii) as Any, String(bytes: [233], encoding: .isoLatin1)!)
print(["", "a", "ab", "abc"].map { Data($0.utf8).base64EncodedString() }, Array(Data(base64Encoded: "YWI=")!), Data(base64Encoded: "a") as Any)

let path = NSTemporaryDirectory() + UUID().uuidString + ".txt"
try "first\nsecond\n".write(toFile: path, atomically: true, encoding: .utf8)
let handle = FileHandle(forWritingAtPath: path)!
handle.seekToEndOfFile()
handle.write(Data("third".utf8))
handle.closeFile()
let url = URL(fileURLWithPath: path)
print(try String(contentsOfFile: path, encoding: .utf8).split(separator: "\n"), try Data(contentsOf: url).count, url.pathExtension)
try FileManager.default.removeItem(atPath: path)
print(FileManager.default.fileExists(atPath: path), FileHandle(forReadingAtPath: path) == nil)
do {
    _ = try String(contentsOf: url, encoding: .utf8)
} catch {
    print(error, error.localizedDescription)
}
let nested = URL(fileURLWithPath: "/a b/c.tar.gz")
print(nested, nested.lastPathComponent, nested.deletingPathExtension().path, nested.deletingLastPathComponent().appendingPathComponent("d").path)
