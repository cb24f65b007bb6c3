// The shapes that containers' descriptions share.

func _describeCall(_ name: String, _ argument: String) -> String {
    var text: String = name
    text += "("
    text += argument
    text += ")"
    return text
}

/// `[a, b, c]`
func _describeList<S: Sequence>(_ elements: S) -> String {
    var text: String = "["
    var isFirst: Bool = true
    for element in elements {
        if !isFirst { text += ", " }
        isFirst = false
        text += String(reflecting: element)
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
        text += String(reflecting: pair.key)
        text += ": "
        text += String(reflecting: pair.value)
    }
    text += isFirst ? ":]" : "]"
    return text
}
