// Files, by handle and whole.

@_extern("tcc_read_bytes") func _readBytes(_ descriptor: Int32, _ limit: Int, _ stopsEarly: Bool) -> [UInt8]
@_extern("lseek") func _seek(_ descriptor: Int32, _ offset: Int, _ origin: Int32) -> Int
@_extern("remove") func _remove(_ path: UnsafePointer<CChar>) -> Int32
@_extern("getcwd") func _getWorkingDirectory(_ path: UnsafeMutablePointer<CChar>, _ size: Int) -> Int

func _closeDescriptor(_ descriptor: Int32) { close(descriptor) }

final class FileHandle {
    let fileDescriptor: Int32
    var _needsClosing: Bool

    init(fileDescriptor: Int32, closeOnDealloc: Bool = false) {
        self.fileDescriptor = fileDescriptor
        _needsClosing = closeOnDealloc
    }

    convenience init?(_path: String, _ flags: Int32) {
        let descriptor: Int32 = _open(_path, flags)
        if descriptor < 0 { return nil }
        self.init(fileDescriptor: descriptor, closeOnDealloc: true)
    }

    convenience init?(forReadingAtPath path: String) { self.init(_path: path, _OpenFlags.read) }
    convenience init?(forWritingAtPath path: String) { self.init(_path: path, _OpenFlags.write) }

    deinit { closeFile() }

    static let standardInput: FileHandle = FileHandle(fileDescriptor: 0)
    static let standardOutput: FileHandle = FileHandle(fileDescriptor: 1)
    static let standardError: FileHandle = FileHandle(fileDescriptor: 2)
    static let nullDevice: FileHandle = FileHandle(_path: "/dev/null", _OpenFlags.readAndWrite)!

    var availableData: Data { Data(_readBytes(fileDescriptor, Int.max, _seek(fileDescriptor, 0, 1) < 0)) }
    func readData(ofLength length: Int) -> Data { Data(_readBytes(fileDescriptor, length, false)) }
    func readDataToEndOfFile() -> Data { readData(ofLength: Int.max) }
    func readToEnd() throws -> Data? { try read(upToCount: Int.max) }

    func read(upToCount count: Int) throws -> Data? {
        let data: Data = readData(ofLength: count)
        return data.isEmpty ? nil : data
    }

    func _write(_ bytes: [UInt8]) -> Bool {
        defer { _keepAlive(bytes) }
        return _writeFrom(fileDescriptor, _constantArrayPointer(bytes), bytes.count)
    }

    /// Programs count on this being unbuffered.
    func write(_ data: Data) {
        _ = _write(Array(data))
        if fileDescriptor == STDOUT_FILENO { _flush() }
    }

    func write<S: Sequence>(contentsOf data: S) throws where S.Element == UInt8 { write(Data(data)) }

    @discardableResult func seekToEndOfFile() -> UInt64 { UInt64(truncatingIfNeeded: _seek(fileDescriptor, 0, 2)) }
    func synchronizeFile() {}

    func closeFile() {
        if _needsClosing { _closeDescriptor(fileDescriptor) }
        _needsClosing = false
    }

    func close() throws { closeFile() }
}

/// The error of the last call to the system.
func _fileError(isWriting: Bool) -> NSError {
    switch errno {
    case 2: return _cocoaError(isWriting ? 4 : 260, "The file doesn’t exist.")
    case 1, 13: return _cocoaError(isWriting ? 513 : 257, "You don’t have permission.")
    default: return _cocoaError(isWriting ? 512 : 256, nil)
    }
}

func _cocoaError(_ code: Int, _ reason: String?) -> NSError {
    let error = NSError(domain: NSCocoaErrorDomain, code: code)
    error._reason = reason
    return error
}

func _readFile(_ path: String) throws -> Data {
    if path == "/dev/stdin" { return FileHandle.standardInput.readDataToEndOfFile() }
    guard let file = FileHandle(forReadingAtPath: path) else { throw _fileError(isWriting: false) }
    return file.readDataToEndOfFile()
}

func _writeFile(_ path: String, _ data: Data) throws {
    guard let file = FileHandle(_path: path, _OpenFlags.replace), file._write(Array(data)) else {
        throw _fileError(isWriting: true)
    }
}

extension Data {
    init(contentsOf url: URL) throws { self = try _readFile(url.path) }
    func write(to url: URL, options: Data.WritingOptions = []) throws { try _writeFile(url.path, self) }

    struct WritingOptions: OptionSet {
        let rawValue: UInt

        static var atomic: Data.WritingOptions { Data.WritingOptions(rawValue: 1) }
    }
}

extension String {
    init(contentsOfFile path: String, encoding: String.Encoding = String.Encoding.utf8) throws {
        guard let text = String(data: try _readFile(path), encoding: encoding) else {
            throw _cocoaError(259, "The file isn’t in the correct format.")
        }
        self = text
    }

    init(contentsOf url: URL, encoding: String.Encoding = String.Encoding.utf8) throws {
        try self.init(contentsOfFile: url.path, encoding: encoding)
    }
}

extension StringProtocol {
    func write<Path: StringProtocol>(toFile path: Path, atomically: Bool, encoding: String.Encoding) throws {
        guard let bytes = data(using: encoding) else { throw _cocoaError(517, nil) }
        try _writeFile(path._text, bytes)
    }

    func write(to url: URL, atomically: Bool, encoding: String.Encoding) throws {
        try write(toFile: url.path, atomically: atomically, encoding: encoding)
    }
}

final class FileManager {
    static let `default`: FileManager = FileManager()

    var currentDirectoryPath: String {
        var path = [CChar](repeating: 0, count: 4096)
        return _getWorkingDirectory(&path, 4096) == 0 ? "" : String(cString: path)
    }

    var temporaryDirectory: URL { URL(fileURLWithPath: NSTemporaryDirectory()) }

    func fileExists(atPath path: String) -> Bool { access(path, F_OK) == 0 }
    func contents(atPath path: String) -> Data? { try? _readFile(path) }

    @discardableResult func createFile(atPath path: String, contents: Data?) -> Bool {
        (try? _writeFile(path, contents ?? Data())) != nil
    }

    /// Of a file or an empty folder.
    func removeItem(atPath path: String) throws {
        if _remove(path) != 0 { throw _fileError(isWriting: true) }
    }

    func removeItem(at url: URL) throws { try removeItem(atPath: url.path) }
}

func NSHomeDirectory() -> String { ProcessInfo.processInfo.environment["HOME"] ?? "/" }

func NSTemporaryDirectory() -> String {
    let path: String = ProcessInfo.processInfo.environment["TMPDIR"] ?? "/tmp"
    return path.hasSuffix("/") ? path : path + "/"
}

/// The location of a file; there are no other kinds.
struct URL: Hashable, CustomStringConvertible {
    let path: String

    init(fileURLWithPath path: String) {
        let absolute: String = path.hasPrefix("/") ? path : FileManager.default.currentDirectoryPath + "/" + path
        self.path = "/" + absolute.split(separator: "/" as Character).joined(separator: "/")
    }

    init(fileURLWithPath path: String, relativeTo base: URL?) {
        self.init(fileURLWithPath: path.hasPrefix("/") || base == nil ? path : base!.path + "/" + path)
    }

    var isFileURL: Bool { true }
    var absoluteString: String { "file://" + path.addingPercentEncoding(withAllowedCharacters: .urlPathAllowed)! }
    var description: String { absoluteString }
    var pathComponents: [String] { ["/"] + path.split(separator: "/" as Character).map { $0._text } }
    var lastPathComponent: String { pathComponents.last! }

    var pathExtension: String {
        let parts: [Substring] = lastPathComponent.split(separator: "." as Character)
        return parts.count > 1 ? parts.last!._text : ""
    }

    func appendingPathComponent(_ component: String) -> URL { URL(fileURLWithPath: path + "/" + component) }
    func appendingPathExtension(_ pathExtension: String) -> URL { URL(fileURLWithPath: path + "." + pathExtension) }
    func deletingLastPathComponent() -> URL { URL(fileURLWithPath: "/" + path.dropLast(lastPathComponent.count)._text) }

    func deletingPathExtension() -> URL {
        pathExtension.isEmpty ? self : URL(fileURLWithPath: path.dropLast(pathExtension.count + 1)._text)
    }
}
