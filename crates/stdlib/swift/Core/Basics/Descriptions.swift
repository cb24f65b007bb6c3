// How the library's own values print.

func _describeCall(_ name: String, _ argument: String) -> String {
    var text: String = name
    text += "("
    text += argument
    text += ")"
    return text
}

func _debugDescription<T>(of value: T) -> String {
    var text: String = ""
    _debugDescribe(value, &text)
    return text
}

/// `[a, b, c]`
func _describeList<T>(_ elements: [T]) -> String {
    var text: String = "["
    var isFirst: Bool = true
    for element in elements {
        if !isFirst { text += ", " }
        isFirst = false
        _debugDescribe(element, &text)
    }
    text += "]"
    return text
}

/// `[a: b, c: d]`
func _describePairs<S: Sequence, Key, Value>(_ pairs: S) -> String where S.Element == (key: Key, value: Value) {
    var text: String = "["
    var isFirst: Bool = true
    for pair in pairs {
        if !isFirst { text += ", " }
        isFirst = false
        _debugDescribe(pair.key, &text)
        text += ": "
        _debugDescribe(pair.value, &text)
    }
    text += isFirst ? ":]" : "]"
    return text
}

/// `0x` and sixteen digits.
func _describeAddress(_ address: _Address) -> String {
    let digits: String = String(_bits(address) as UInt, radix: 16)
    return "0x" + String(repeating: "0", count: 16 - digits.count) + digits
}

extension Bool: LosslessStringConvertible {
    init?(_ description: String) {
        guard description == "true" || description == "false" else { return nil }
        self = description == "true"
    }

    var description: String { self ? "true" : "false" }
}

extension Optional: CustomDebugStringConvertible {
    var debugDescription: String {
        guard let value = self else { return "nil" }
        return _describeCall("Optional", _debugDescription(of: value))
    }
}

// MARK: Collections

extension Array: CustomStringConvertible, CustomDebugStringConvertible {
    var description: String { _describeList(self) }
    var debugDescription: String { _describeList(self) }
}

extension ArraySlice: CustomStringConvertible, CustomDebugStringConvertible {
    var description: String { _describeList(_makeArray()) }
    var debugDescription: String { _describeCall("ArraySlice", description) }
}

extension ContiguousArray: CustomStringConvertible, CustomDebugStringConvertible {
    var description: String { _describeList(_array) }
    var debugDescription: String { _describeCall("ContiguousArray", description) }
}

extension Set: CustomStringConvertible, CustomDebugStringConvertible {
    var description: String { _describeList(_members) }
    var debugDescription: String { _describeCall("Set", description) }
}

extension Dictionary: CustomStringConvertible, CustomDebugStringConvertible {
    var description: String { _describePairs(self) }
    var debugDescription: String { _describePairs(self) }
}

extension Dictionary.Keys: CustomStringConvertible, CustomDebugStringConvertible {
    var description: String { _describeList(_makeArray()) }
    var debugDescription: String { _describeCall("Dictionary.Keys", description) }
}

extension Dictionary.Values: CustomStringConvertible, CustomDebugStringConvertible {
    var description: String { _describeList(_makeArray()) }
    var debugDescription: String { _describeCall("Dictionary.Values", description) }
}

extension KeyValuePairs: CustomStringConvertible, CustomDebugStringConvertible {
    var description: String { _describePairs(self) }
    var debugDescription: String { _describePairs(self) }
}

extension CollectionOfOne: CustomDebugStringConvertible {
    var debugDescription: String { _describeCall("CollectionOfOne", _debugDescription(of: _element)) }
}

extension CollectionOfOne: CustomReflectable {
    var customMirror: Mirror { Mirror(self, children: ["element": _element]) }
}

extension IndexingIterator: CustomReflectable {
    var customMirror: Mirror {
        Mirror(self, children: ["_elements": _elements, "_position": _position], displayStyle: .struct)
    }
}

// MARK: Ranges

extension Range: CustomStringConvertible, CustomDebugStringConvertible {
    var description: String { "\(lowerBound)..<\(upperBound)" }

    var debugDescription: String {
        "Range(\(_debugDescription(of: lowerBound))..<\(_debugDescription(of: upperBound)))"
    }
}

extension ClosedRange: CustomStringConvertible, CustomDebugStringConvertible {
    var description: String { "\(lowerBound)...\(upperBound)" }

    var debugDescription: String {
        "ClosedRange(\(_debugDescription(of: lowerBound))...\(_debugDescription(of: upperBound)))"
    }
}

extension RangeSet: CustomStringConvertible {
    var description: String { _describeList(_ranges) }
}

extension RangeSet.Ranges: CustomStringConvertible {
    var description: String { _describeList(_ranges) }
}

extension DiscontiguousSlice: CustomStringConvertible {
    var description: String { _describeList(_makeArray()) }
}

extension StrideTo: CustomReflectable {
    var customMirror: Mirror { Mirror(self, children: ["from": _start, "to": _end, "by": _stride]) }
}

extension StrideThrough: CustomReflectable {
    var customMirror: Mirror { Mirror(self, children: ["from": _start, "through": _end, "by": _stride]) }
}

// MARK: Identities

extension AnyHashable: CustomStringConvertible, CustomDebugStringConvertible {
    var description: String { _description(of: base) }
    var debugDescription: String { _describeCall("AnyHashable", _debugDescription(of: base)) }
}

extension ObjectIdentifier: CustomDebugStringConvertible {
    var debugDescription: String { _describeCall("ObjectIdentifier", _describeAddress(_bits(_value))) }
}

extension _AnyPointer {
    var debugDescription: String { _describeAddress(_address) }
}

extension _BufferPointer {
    var debugDescription: String {
        let name: Substring = _nameOfType(Self.self, qualified: false).prefix { (letter: Character) in letter != "<" }
        return "\(name)(start: \(_start == _Address._null ? "nil" : _describeAddress(_start)), count: \(count))"
    }
}
