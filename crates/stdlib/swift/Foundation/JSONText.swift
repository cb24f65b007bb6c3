// Between a tree of coded values and its text in JSON.

struct _JSONWriter {
    let formatting: JSONEncoder.OutputFormatting
    var text: String = ""

    var isPretty: Bool { formatting.contains(.prettyPrinted) }

    mutating func write(_ value: _CodedValue, depth: Int) {
        switch value.kind {
        case .null: text += "null"
        case .bool, .number: text += value.text
        case .string: writeString(value.text)
        case .array:
            text += "["
            for (position, element) in value.elements.enumerated() {
                startItem(position, depth: depth)
                write(element, depth: depth + 1)
            }
            close("]", isEmpty: value.elements.isEmpty, depth: depth)
        case .object:
            var names: [String] = Array(value.members.keys)
            if formatting.contains(.sortedKeys) { names.sort() }
            text += "{"
            for (position, name) in names.enumerated() {
                startItem(position, depth: depth)
                writeString(name)
                text += isPretty ? " : " : ":"
                write(value.members[name]!, depth: depth + 1)
            }
            close("}", isEmpty: names.isEmpty, depth: depth)
        }
    }

    mutating func startItem(_ position: Int, depth: Int) {
        if position > 0 { text += "," }
        if isPretty { text += "\n" + _stringRepeat("  ", depth + 1) }
    }

    mutating func close(_ bracket: String, isEmpty: Bool, depth: Int) {
        if isPretty { text += (isEmpty ? "\n\n" : "\n") + _stringRepeat("  ", depth) }
        text += bracket
    }

    mutating func writeString(_ string: String) {
        text += "\""
        for scalar in string.unicodeScalars {
            switch scalar.value {
            case 0x22, 0x5C: text += "\\" + scalar._text
            case 0x2F: text += formatting.contains(.withoutEscapingSlashes) ? "/" : "\\/"
            case 8: text += "\\b"
            case 9: text += "\\t"
            case 10: text += "\\n"
            case 12: text += "\\f"
            case 13: text += "\\r"
            case 0..<32: text += (scalar.value < 16 ? "\\u000" : "\\u00") + String(scalar.value, radix: 16)
            default: text += scalar._text
            }
        }
        text += "\""
    }
}

/// As Foundation does, it allows a comma after the last item, and takes the first of two members of one name.
struct _JSONReader {
    let bytes: [UInt8]
    var position: Int = 0

    static var greatestDepth: Int { 512 }

    /// Zero at the end.
    var current: UInt8 { position < bytes.count ? bytes[position] : 0 }

    mutating func readDocument() throws -> _CodedValue {
        _ = eat("\u{FEFF}")
        let value: _CodedValue = try readValue(depth: 0)
        try require(position == bytes.count)
        return value
    }

    func require(_ condition: Bool) throws {
        if !condition { throw DecodingError._invalidJSON }
    }

    mutating func eat(_ word: String) -> Bool {
        var end: Int = position
        for byte in word.utf8 {
            if end == bytes.count || bytes[end] != byte { return false }
            end += 1
        }
        position = end
        return true
    }

    mutating func skipSpace() {
        while current == 32 || current == 10 || current == 13 || current == 9 { position += 1 }
    }

    /// With the space on both sides.
    mutating func readValue(depth: Int) throws -> _CodedValue {
        try require(depth <= _JSONReader.greatestDepth)
        skipSpace()
        defer { skipSpace() }
        if eat("\"") { return _CodedValue(.string, try readString()) }
        if eat("null") { return _CodedValue(.null) }
        if eat("true") { return _CodedValue(.bool, "true") }
        if eat("false") { return _CodedValue(.bool, "false") }
        let isObject: Bool = eat("{")
        if !isObject && !eat("[") { return _CodedValue(.number, try readNumber()) }
        let container = _CodedValue(isObject ? .object : .array)
        let closing: String = isObject ? "}" : "]"
        skipSpace()
        while !eat(closing) {
            let item: _CodedValue = try readValue(depth: depth + 1)
            if isObject {
                try require(item.kind == .string && eat(":"))
                let member: _CodedValue = try readValue(depth: depth + 1)
                if container.members[item.text] == nil { container.members[item.text] = member }
            } else {
                container.elements.append(item)
            }
            try require(current == closing._byte(at: 0) || eat(","))
            skipSpace()
        }
        return container
    }

    mutating func readNumber() throws -> String {
        let start: Int = position
        _ = eat("-")
        if !eat("0") { try readDigits() }
        if eat(".") { try readDigits() }
        if eat("e") || eat("E") {
            _ = eat("+") || eat("-")
            try readDigits()
        }
        return _stringFromUTF8(Array(bytes[start..<position]))
    }

    mutating func readDigits() throws {
        try require(current &- 48 < 10)
        while current &- 48 < 10 { position += 1 }
    }

    /// What follows an opening quote.
    mutating func readString() throws -> String {
        var text: String = ""
        while true {
            let start: Int = position
            while current >= 32 && current != 0x22 && current != 0x5C { position += 1 }
            let run: [UInt8] = Array(bytes[start..<position])
            try require(_isUTF8(run))
            text += _stringFromUTF8(run)
            if eat("\"") { return text }
            try require(eat("\\"))
            text += try readEscape()
        }
    }

    mutating func readEscape() throws -> String {
        let letter = Unicode.Scalar(current)
        position += 1
        switch letter {
        case "\"", "\\", "/": return letter._text
        case "b": return "\u{8}"
        case "t": return "\t"
        case "n": return "\n"
        case "f": return "\u{C}"
        case "r": return "\r"
        default: try require(letter == "u")
        }
        var units: [UInt16] = [try readUnit()]
        if UTF16.isLeadSurrogate(units[0]) && eat("\\u") { units.append(try readUnit()) }
        try require(UTF16._isValid(units))
        return _stringFromUTF16(units)
    }

    mutating func readUnit() throws -> UInt16 {
        var unit: Int = 0
        for _ in 0..<4 {
            guard let digit = Unicode.Scalar(current)._hexDigitValue else { throw DecodingError._invalidJSON }
            unit = unit * 16 + digit
            position += 1
        }
        return UInt16(unit)
    }
}
