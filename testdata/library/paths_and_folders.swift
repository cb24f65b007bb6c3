// URLs, paths, and a folder that is made, filled and removed.
import Foundation

for text in ["https://a.com:80/b/c%20d.tar.gz?q=1&r=/#f", "http://a.com", "http://a.com/x/", "file:///a/.b"] {
    let url = URL(string: text)!
    print(url, url.scheme!, url.host ?? "-", url.port ?? 0, url.path, url.query ?? "-", url.fragment ?? "-", url.pathComponents, url.pathExtension)
    print(url.lastPathComponent, url.appendingPathComponent("n é"), url.deletingLastPathComponent(), url.deletingPathExtension())
}
let base = URL(fileURLWithPath: "/none/base", isDirectory: true), inner = URL(fileURLWithPath: "x/../y.txt", relativeTo: base)
print(base, URL(fileURLWithPath: "/usr"), inner, inner.path, inner.relativePath, inner.absoluteString, inner.absoluteURL, base.appendingPathExtension("d"))
print(URL(fileURLWithPath: "/a/./b/../c").standardizedFileURL, URL(filePath: "/a").appending(path: "b"), base.host as Any)
for path: NSString in ["/a/b.txt", "a.b", "/c", "d/.rc"] {
    print([path.lastPathComponent, path.pathExtension, path.deletingLastPathComponent, path.deletingPathExtension, path.appendingPathComponent("c")])
}

let files = FileManager.default, root = files.temporaryDirectory.appendingPathComponent(UUID().uuidString)
func attempt(_ action: () throws -> Void) { do { try action() } catch { print(error.localizedDescription) } }
let note = root.appendingPathComponent("a/b/note.txt")
attempt { try files.createDirectory(at: note.deletingLastPathComponent(), withIntermediateDirectories: false) }
try files.createDirectory(at: note.deletingLastPathComponent(), withIntermediateDirectories: true, attributes: nil)
try "first".write(to: note, atomically: false, encoding: .utf8)
let reader = try FileHandle(forReadingFrom: note)
try "second".write(to: note, atomically: true, encoding: .utf16)
reader.seek(toFileOffset: 2)
print(String(decoding: reader.readDataToEndOfFile(), as: UTF8.self), reader.offsetInFile, try String(contentsOf: note, encoding: .utf16))
try files.copyItem(atPath: root.path + "/a", toPath: root.path + "/c")
attempt { try files.moveItem(atPath: root.path + "/a", toPath: root.path + "/c") }
try files.moveItem(at: note, to: root.appendingPathComponent("moved"))
var isFolder: ObjCBool = false
print(try files.contentsOfDirectory(atPath: root.path).sorted(), try files.contentsOfDirectory(atPath: root.path + "/a/b"),
      files.fileExists(atPath: root.path + "/c/b", isDirectory: &isFolder), isFolder, files.contents(atPath: root.path + "/c/b/note.txt")!)
try files.removeItem(at: root)
attempt { _ = try files.contentsOfDirectory(atPath: root.path) }
attempt { _ = try FileHandle(forWritingTo: note) }
