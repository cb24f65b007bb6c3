// `dump`: a value as a tree, a line for each part.

@discardableResult
func dump<T>(_ value: T, name: String? = nil, indent: Int = 0, maxDepth: Int = Int.max, maxItems: Int = Int.max) -> T {
    var output = _StandardOutput()
    return dump(value, to: &output, name: name, indent: indent, maxDepth: maxDepth, maxItems: maxItems)
}

@discardableResult
func dump<T, Target: TextOutputStream>(
    _ value: T, to target: inout Target, name: String? = nil, indent: Int = 0, maxDepth: Int = Int.max,
    maxItems: Int = Int.max
) -> T {
    var dumper = _Dumper(text: "", itemsLeft: maxItems, objects: [:])
    dumper.add(value, name: name, indent: indent, depthLeft: maxDepth)
    target.write(dumper.text)
    return value
}

struct _Dumper {
    var text: String
    var itemsLeft: Int
    /// The numbers of the objects seen so far, by address. Each is opened only once.
    var objects: [UInt: Int]

    mutating func add(_ value: Any, name: String?, indent: Int, depthLeft: Int) {
        if itemsLeft <= 0 { return }
        let mirror = Mirror(reflecting: value)
        var summary: String = _Dumper.summary(value, mirror)
        var isNew: Bool = true
        if let address = _objectAddress(value) {
            isNew = objects[address] == nil
            if isNew { objects.updateValue(objects.count, forKey: address) }
            summary += " #\(objects[address]!)"
        }
        addLine(mirror, name: name, summary, indent: indent, depthLeft: depthLeft)
        if isNew { addParts(mirror, indent: indent + 2, depthLeft: depthLeft - 1) }
    }

    mutating func addLine(_ mirror: Mirror, name: String?, _ summary: String, indent: Int, depthLeft: Int) {
        itemsLeft -= 1
        text += String(repeating: " ", count: indent)
        text += mirror._children.isEmpty ? "- " : depthLeft <= 0 ? "▹ " : "▿ "
        if let name = name { text += name + ": " }
        text += summary + "\n"
    }

    mutating func addParts(_ mirror: Mirror, indent: Int, depthLeft: Int) {
        if depthLeft < 0 { return }
        if let ancestor = mirror.superclassMirror, itemsLeft > 0 {
            addLine(
                ancestor, name: "super", String(reflecting: ancestor.subjectType), indent: indent, depthLeft: depthLeft)
            addParts(ancestor, indent: indent + 2, depthLeft: depthLeft - 1)
        }
        for (position, child) in mirror._children.enumerated() {
            if itemsLeft <= 0 {
                let rest: Int = mirror._children.count - position
                text += String(repeating: " ", count: indent + 2)
                text += "(\(rest)\(position > 0 ? " more" : "") \(rest == 1 ? "child" : "children"))\n"
                return
            }
            add(child.value, name: child.label, indent: indent, depthLeft: depthLeft)
        }
    }

    static func summary(_ value: Any, _ mirror: Mirror) -> String {
        let count: Int = mirror._children.count
        let plural: String = count == 1 ? "" : "s"
        switch mirror.displayStyle {
        case .some(.tuple): return "(\(count) element\(plural))"
        case .some(.collection): return "\(count) element\(plural)"
        case .some(.dictionary): return "\(count) key/value pair\(plural)"
        case .some(.set): return "\(count) member\(plural)"
        default: return _dumpSummary(value)
        }
    }
}

@_opens func _objectAddress<T>(_ value: T) -> UInt? {
    if _isClass(T.self) { return _bits(value) as UInt } else { return nil }
}

/// Its own text if it has one; otherwise its type, without the parts that have their own lines.
@_opens func _dumpSummary<T>(_ value: T) -> String {
    if T.self is any CustomDebugStringConvertible.Type || T.self is any CustomStringConvertible.Type {
        return String(reflecting: value)
    } else if _isEnum(T.self) {
        return _nameOfType(T.self, qualified: true) + "." + _caseName(value)
    } else if _isStruct(T.self) && !(T.self is any TextOutputStreamable.Type) {
        return _nameOfType(T.self, qualified: true)
    } else {
        return String(reflecting: value)
    }
}
