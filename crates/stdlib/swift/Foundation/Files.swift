// Files, by handle and whole.

@_extern("tcc_read_bytes") func _readBytes(_ descriptor: Int32, _ limit: Int, _ stopsEarly: Bool) -> [UInt8]

@_extern("tcc_open") func _open(_ path: UnsafePointer<CChar>, _ flags: Int32) -> Int32
@_extern("lseek") func _seek(_ descriptor: Int32, _ offset: Int, _ origin: Int32) -> Int
@_extern("fsync") @discardableResult func _synchronize(_ descriptor: Int32) -> Int32

func _closeDescriptor(_ descriptor: Int32) { close(descriptor) }

/// Linux's flags for `open`.
enum _OpenFlags {
    static var read: Int32 { 0 }
    static var write: Int32 { 0o1 }
    static var readAndWrite: Int32 { 0o2 }
    static var replace: Int32 { 0o1101 }
}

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
    convenience init?(forUpdatingAtPath path: String) { self.init(_path: path, _OpenFlags.readAndWrite) }
    convenience init(forReadingFrom url: URL) throws { try self.init(_url: url, _OpenFlags.read) }
    convenience init(forWritingTo url: URL) throws { try self.init(_url: url, _OpenFlags.write) }
    convenience init(forUpdating url: URL) throws { try self.init(_url: url, _OpenFlags.readAndWrite) }

    convenience init(_url url: URL, _ flags: Int32) throws {
        let descriptor: Int32 = _open(url._filePath, flags)
        if descriptor < 0 { throw _fileError(isWriting: flags != _OpenFlags.read) }
        self.init(fileDescriptor: descriptor, closeOnDealloc: true)
    }

    deinit { closeFile() }

    static let standardInput: FileHandle = FileHandle(fileDescriptor: 0)
    static let standardOutput: FileHandle = FileHandle(fileDescriptor: 1)
    static let standardError: FileHandle = FileHandle(fileDescriptor: 2)
    static let nullDevice: FileHandle = FileHandle(_path: "/dev/null", _OpenFlags.readAndWrite)!

    var availableData: Data { Data(_readBytes(fileDescriptor, Int.max, _seek(fileDescriptor, 0, SEEK_CUR) < 0)) }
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

    func _reposition(_ offset: Int, _ origin: Int32) -> UInt64 {
        _check(fileDescriptor > STDERR_FILENO, "not supported: seeking in a standard stream")
        return UInt64(truncatingIfNeeded: _seek(fileDescriptor, offset, origin))
    }

    var offsetInFile: UInt64 { _reposition(0, SEEK_CUR) }
    func offset() throws -> UInt64 { offsetInFile }
    func seek(toFileOffset offset: UInt64) { _ = _reposition(Int(offset), SEEK_SET) }
    func seek(toOffset offset: UInt64) throws { seek(toFileOffset: offset) }
    @discardableResult func seekToEndOfFile() -> UInt64 { _reposition(0, SEEK_END) }
    @discardableResult func seekToEnd() throws -> UInt64 { seekToEndOfFile() }
    func synchronizeFile() { _synchronize(fileDescriptor) }
    func synchronize() throws { synchronizeFile() }

    func closeFile() {
        if _needsClosing { _closeDescriptor(fileDescriptor) }
        _needsClosing = false
    }

    func close() throws { closeFile() }
}

/// The error of the last call to the system.
func _fileError(isWriting: Bool) -> NSError {
    switch errno {
    case EEXIST: return _cocoaError(516, "A file with the same name already exists.")
    case ENOENT: return _cocoaError(isWriting ? 4 : 260, "The file doesn’t exist.")
    case EPERM, EACCES: return _cocoaError(isWriting ? 513 : 257, "You don’t have permission.")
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

/// An atomic write goes to a file beside the target, which then takes its name.
func _writeFile(_ path: String, _ data: Data, isAtomic: Bool) throws {
    let written: String = isAtomic ? "\(path).\(getpid()).part" : path
    guard let file = FileHandle(_path: written, _OpenFlags.replace) else { throw _fileError(isWriting: true) }
    if file._write(Array(data)) && (!isAtomic || _replaceFile(path, with: written)) { return }
    let error: NSError = _fileError(isWriting: true)
    if isAtomic { unlink(written) }
    throw error
}

func _replaceFile(_ path: String, with other: String) -> Bool {
    let mode: Int32 = _fileMode(path, true)
    return (mode < 0 || chmod(other, UInt32(mode & 0o777)) == 0) && rename(other, path) == 0
}

extension Data {
    init(contentsOf url: URL) throws { self = try _readFile(url._filePath) }

    func write(to url: URL, options: Data.WritingOptions = []) throws {
        try _writeFile(url._filePath, self, isAtomic: options.contains(.atomic))
    }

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
        try self.init(contentsOfFile: url._filePath, encoding: encoding)
    }
}

extension StringProtocol {
    func write<Path: StringProtocol>(toFile path: Path, atomically: Bool, encoding: String.Encoding) throws {
        guard let bytes = data(using: encoding) else { throw _cocoaError(517, nil) }
        try _writeFile(path._text, bytes, isAtomic: atomically)
    }

    func write(to url: URL, atomically: Bool, encoding: String.Encoding) throws {
        try write(toFile: url._filePath, atomically: atomically, encoding: encoding)
    }
}
