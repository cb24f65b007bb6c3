// Files and folders by their paths.

/// The kind and permissions of a file, or -1.
@_extern("tcc_file_mode") func _fileMode(_ path: UnsafePointer<CChar>, _ followsLink: Bool) -> Int32
/// Leaves `errno` zero unless it fails.
@_extern("tcc_folder_entries") func _folderEntries(_ path: UnsafePointer<CChar>, _ empty: _Buffer<String>) -> [String]

func _isFolder(_ path: String, followsLink: Bool = true) -> Bool { _fileMode(path, followsLink) & 0o170000 == 0o040000 }

final class FileManager {
    static let `default`: FileManager = FileManager()

    var currentDirectoryPath: String {
        var path = [CChar](repeating: 0, count: 4096)
        return getcwd(&path, 4096) == nil ? "" : String(cString: path)
    }

    var temporaryDirectory: URL { URL(fileURLWithPath: NSTemporaryDirectory()) }
    var homeDirectoryForCurrentUser: URL { URL(fileURLWithPath: NSHomeDirectory(), isDirectory: true) }

    func fileExists(atPath path: String) -> Bool { access(path, F_OK) == 0 }
    func isReadableFile(atPath path: String) -> Bool { access(path, R_OK) == 0 }
    func isWritableFile(atPath path: String) -> Bool { access(path, W_OK) == 0 }
    func contents(atPath path: String) -> Data? { try? _readFile(path) }

    func fileExists(atPath path: String, isDirectory: UnsafeMutablePointer<ObjCBool>?) -> Bool {
        if !fileExists(atPath: path) { return false }
        isDirectory?.pointee = ObjCBool(_isFolder(path))
        return true
    }

    @discardableResult func createFile(atPath path: String, contents: Data?, attributes: Never? = nil) -> Bool {
        (try? _writeFile(path, contents ?? Data(), isAtomic: true)) != nil
    }

    func createDirectory(atPath path: String, withIntermediateDirectories makesAll: Bool, attributes: Never? = nil)
        throws
    {
        if makesAll {
            if _isFolder(path) { return }
            let parent: String = _parentPath(of: path)
            if !parent.isEmpty { try createDirectory(atPath: parent, withIntermediateDirectories: true) }
        }
        if mkdir(path, 0o777) != 0 { throw _fileError(isWriting: true) }
    }

    func contentsOfDirectory(atPath path: String) throws -> [String] {
        let names: [String] = _folderEntries(path, _emptyBuffer())
        if names.isEmpty && errno != 0 { throw _fileError(isWriting: false) }
        return names
    }

    func removeItem(atPath path: String) throws {
        if _isFolder(path, followsLink: false) {
            for name in try contentsOfDirectory(atPath: path) { try removeItem(atPath: path + "/" + name) }
        }
        if _removeFile(path) != 0 { throw _fileError(isWriting: true) }
    }

    func moveItem(atPath source: String, toPath target: String) throws {
        try _checkIsFree(target)
        if rename(source, target) == 0 { return }
        if errno != EXDEV { throw _fileError(isWriting: true) }
        try copyItem(atPath: source, toPath: target)
        try removeItem(atPath: source)
    }

    func copyItem(atPath source: String, toPath target: String) throws {
        try _checkIsFree(target)
        let mode: Int32 = _fileMode(source, false)
        if mode != _fileMode(source, true) { _unsupported("copying a symbolic link") }
        if _isFolder(source) {
            let names: [String] = try contentsOfDirectory(atPath: source)
            try createDirectory(atPath: target, withIntermediateDirectories: false)
            for name in names { try copyItem(atPath: source + "/" + name, toPath: target + "/" + name) }
        } else {
            try _writeFile(target, _readFile(source), isAtomic: false)
        }
        chmod(target, UInt32(mode & 0o777))
    }

    func _checkIsFree(_ path: String) throws {
        if _fileMode(path, false) < 0 { return }
        errno = EEXIST
        throw _fileError(isWriting: true)
    }

    func createDirectory(at url: URL, withIntermediateDirectories makesAll: Bool, attributes: Never? = nil) throws {
        try createDirectory(atPath: url._filePath, withIntermediateDirectories: makesAll)
    }

    func contentsOfDirectory(at url: URL, includingPropertiesForKeys keys: Never?) throws -> [URL] {
        try contentsOfDirectory(atPath: url._filePath).map { url.appendingPathComponent($0) }
    }

    func removeItem(at url: URL) throws { try removeItem(atPath: url._filePath) }
    func moveItem(at source: URL, to target: URL) throws {
        try moveItem(atPath: source._filePath, toPath: target._filePath)
    }
    func copyItem(at source: URL, to target: URL) throws {
        try copyItem(atPath: source._filePath, toPath: target._filePath)
    }
}

func NSHomeDirectory() -> String { getenv("HOME").map { String(cString: $0) } ?? "/" }

func NSTemporaryDirectory() -> String {
    let path: String = getenv("TMPDIR").map { String(cString: $0) } ?? "/tmp"
    return path.hasSuffix("/") ? path : path + "/"
}
