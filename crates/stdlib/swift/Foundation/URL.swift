// Paths, and the URLs of files and of hosts.

/// Without the slashes at its end, unless it is the root.
func _trimmedPath(_ path: String) -> String {
    var trimmed: String = path
    while trimmed._size > 1 && trimmed.hasSuffix("/") { trimmed.removeLast() }
    return trimmed
}

func _lastComponent(of path: String) -> String {
    path.split(separator: "/" as Character).last?._text ?? _trimmedPath(path)
}

func _parentPath(of path: String) -> String {
    _trimmedPath(path) == "/" ? "/" : _trimmedPath(_trimmedPath(path).dropLast(_lastComponent(of: path).count)._text)
}

func _extension(of path: String) -> String {
    let name: String = _lastComponent(of: path)
    guard let dot = name.lastIndex(of: "."), dot != name.startIndex else { return "" }
    return name[dot...].dropFirst()._text
}

func _withoutExtension(_ path: String) -> String {
    let count: Int = _extension(of: path).count
    return _trimmedPath(path).dropLast(count == 0 ? 0 : count + 1)._text
}

func _joinedPath(_ path: String, _ component: String) -> String {
    path.isEmpty ? component : (path.hasSuffix("/") ? path : path + "/") + component.drop(while: { $0 == "/" })._text
}

struct URL: Hashable, CustomStringConvertible, CustomDebugStringConvertible {
    let scheme: String?
    /// The host, with the port if there is one. It is empty for a file.
    let _authority: String
    /// Decoded. That of a folder ends in a slash.
    var _path: String
    /// The folder that a relative path starts from.
    var _folder: String? = nil
    var query: String? = nil
    var fragment: String? = nil

    init(fileURLWithPath path: String, isDirectory: Bool, relativeTo base: URL? = nil) {
        scheme = "file"
        _authority = ""
        _path = isDirectory ? _joinedPath(path, "") : _trimmedPath(path)
        if path.isEmpty || path.hasPrefix("~") { _unsupported("the file URL '\(path)'") }
        if path.hasPrefix("/") { return }
        let start: String? = base.map { $0.hasDirectoryPath ? $0._filePath : _parentPath(of: $0._filePath) }
        _folder = _joinedPath(start ?? FileManager.default.currentDirectoryPath, "")
    }

    init(fileURLWithPath path: String, relativeTo base: URL? = nil) {
        self.init(fileURLWithPath: path, isDirectory: path.hasSuffix("/"), relativeTo: base)
        _markIfFolder()
    }

    init(filePath path: String) { self.init(fileURLWithPath: path, isDirectory: path.hasSuffix("/")) }

    /// Foundation also takes empty and relative URLs and mends stray characters, which trap here.
    init?(string: String) {
        var rest: Substring = string[...]
        func cut(at mark: Character) -> String? {
            guard let position = rest.firstIndex(of: mark) else { return nil }
            defer { rest = rest[..<position] }
            return rest[position...].dropFirst()._text
        }
        fragment = cut(at: "#")
        query = cut(at: "?")
        let located: String = cut(at: ":") ?? ""
        scheme = rest._text
        _authority = located.dropFirst(2).prefix(while: { $0 != "/" })._text
        _path = located.dropFirst(2 + _authority.count).removingPercentEncoding ?? ""
        let isPlain: Bool =
            !rest.isEmpty && rest.allSatisfy { $0.isASCII && $0.isLetter }
            && _authority.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-.:".contains($0)) }
            && string.unicodeScalars.allSatisfy { CharacterSet.urlQueryAllowed.contains($0) || $0 == "%" || $0 == "#" }
        if !isPlain || absoluteString != string { _unsupported("the URL '\(string)'") }
    }

    mutating func _markIfFolder() {
        if isFileURL && _isFolder(path) { _path = _joinedPath(_path, "") }
    }

    /// Without the steps in place and upward.
    static func _resolved(_ path: String) -> String {
        var steps: [Substring] = []
        for step in path.split(separator: "/" as Character) where step != "." {
            if step == ".." { _ = steps.popLast() } else { steps.append(step) }
        }
        return "/" + steps.joined(separator: "/") + (path.hasSuffix("/") && !steps.isEmpty ? "/" : "")
    }

    static func _escaped(_ path: String) -> String {
        path.addingPercentEncoding(withAllowedCharacters: .urlPathAllowed)!
    }

    var _wholePath: String { _folder.map { URL._resolved($0 + _path) } ?? _path }

    var _filePath: String {
        if !isFileURL { _unsupported("reading or writing '\(self)', which is not a file") }
        return path
    }

    var isFileURL: Bool { scheme == "file" }
    var hasDirectoryPath: Bool { _path.hasSuffix("/") }
    var host: String? { _authority.prefix(while: { $0 != ":" })._text }
    var port: Int? { Int(_authority.drop(while: { $0 != ":" }).dropFirst()) }
    var path: String { _trimmedPath(_wholePath) }
    var relativePath: String { _trimmedPath(_path) }
    var pathComponents: [String] {
        (path.isEmpty ? [] : ["/"]) + path.split(separator: "/" as Character).map { $0._text }
    }
    var lastPathComponent: String { _lastComponent(of: path) }
    var pathExtension: String { _extension(of: path) }

    var absoluteString: String {
        "\(scheme!)://\(_authority)\(URL._escaped(_wholePath))" + (query.map { "?" + $0 } ?? "")
            + (fragment.map { "#" + $0 } ?? "")
    }

    var description: String { _folder.map { URL._escaped(_path) + " -- file://" + URL._escaped($0) } ?? absoluteString }
    var debugDescription: String { description }

    func _with(path: String) -> URL {
        var changed: URL = self
        changed._path = path
        return changed
    }

    var absoluteURL: URL {
        var whole: URL = _with(path: _wholePath)
        whole._folder = nil
        return whole
    }

    var standardizedFileURL: URL { absoluteURL._with(path: URL._resolved(_wholePath)) }

    func appendingPathComponent(_ component: String, isDirectory: Bool) -> URL {
        let joined: String = _joinedPath(_path.isEmpty ? "/" : _path, component)
        return _with(path: isDirectory ? _joinedPath(joined, "") : joined)
    }

    func appendingPathComponent(_ component: String) -> URL {
        var longer: URL = appending(path: component)
        longer._markIfFolder()
        return longer
    }

    func appending(path: String) -> URL { appendingPathComponent(path, isDirectory: false) }
    func appendingPathExtension(_ suffix: String) -> URL { _keepingSlash(relativePath + "." + suffix) }
    func deletingPathExtension() -> URL { _keepingSlash(_withoutExtension(_path)) }
    func _keepingSlash(_ path: String) -> URL { _with(path: hasDirectoryPath ? _joinedPath(path, "") : path) }

    func deletingLastPathComponent() -> URL {
        let parent: String = _parentPath(of: _path)
        return _path.isEmpty ? self : _with(path: _joinedPath(parent.isEmpty ? "." : parent, ""))
    }

    mutating func appendPathComponent(_ component: String) { self = appendingPathComponent(component) }
    mutating func appendPathExtension(_ suffix: String) { self = appendingPathExtension(suffix) }
    mutating func deleteLastPathComponent() { self = deletingLastPathComponent() }
    mutating func deletePathExtension() { self = deletingPathExtension() }
}
