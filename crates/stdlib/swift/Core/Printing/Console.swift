// Standard output and input, and the command line.

@_extern("tcc_print") func _print(_ text: String, _ terminator: String)
@_extern("tcc_print_signed") func _printSigned(_ value: Int64, _ terminator: String)
@_extern("tcc_read_line") func _readLine(_ line: inout String, _ stripsNewline: Bool) -> Bool
@_extern("tcc_arguments") func _commandLineArguments(_ empty: _Buffer<String>) -> [String]

// Up to three items are printed by their own types, so that nothing is boxed, and the program needs no code to print
// every type that it puts in an `Any`.

@_transparent @_unboxed func print<A>(_ item: A, separator: String = " ", terminator: String = "\n") {
    if _isPrimitiveInteger(A.self) && _isSigned(A.self) {
        _printSigned(_convert(item), terminator)
    } else if _isSameType(A.self, String.self) {
        _print(_same(item), terminator)
    } else {
        _print(_description(of: item), terminator)
    }
}

@_unboxed func print<A, B>(_ first: A, _ second: B, separator: String = " ", terminator: String = "\n") {
    print(first, terminator: separator)
    print(second, terminator: terminator)
}

@_unboxed func print<A, B, C>(_ first: A, _ second: B, _ third: C, separator: String = " ", terminator: String = "\n") {
    print(first, terminator: separator)
    print(second, terminator: separator)
    print(third, terminator: terminator)
}

/// With no items.
@_transparent @_unboxed func print(separator: String = " ", terminator: String = "\n") { _print("", terminator) }

@_unboxes func print(_ items: Any..., separator: String = " ", terminator: String = "\n") {
    var output = _StandardOutput()
    _write(items, separator, terminator, _PrintedForm.self, to: &output)
}

func print<Target: TextOutputStream>(
    _ items: Any..., separator: String = " ", terminator: String = "\n", to output: inout Target
) {
    _write(items, separator, terminator, _PrintedForm.self, to: &output)
}

func debugPrint(_ items: Any..., separator: String = " ", terminator: String = "\n") {
    var output = _StandardOutput()
    _write(items, separator, terminator, _DebugForm.self, to: &output)
}

func debugPrint<Target: TextOutputStream>(
    _ items: Any..., separator: String = " ", terminator: String = "\n", to output: inout Target
) {
    _write(items, separator, terminator, _DebugForm.self, to: &output)
}

struct _StandardOutput: TextOutputStream {
    mutating func write(_ string: String) { _print(string, "") }
}

func _write<Form, Target: TextOutputStream>(
    _ items: [Any], _ separator: String, _ terminator: String, _: Form.Type, to output: inout Target
) {
    var prefix: String = ""
    for item in items {
        var text: String = ""
        if _isSameType(Form.self, _DebugForm.self) { _debugDescribe(item, &text) } else { _describe(item, &text) }
        output.write(prefix)
        output.write(text)
        prefix = separator
    }
    output.write(terminator)
}

func readLine(strippingNewline: Bool = true) -> String? {
    var line: String = ""
    if _readLine(&line, strippingNewline) { return line }
    return nil
}

enum CommandLine {
    static var arguments: [String] = _commandLineArguments(_emptyBuffer())
    static var argc: Int32 { _convert(_commandLineArguments(_emptyBuffer()).count) }
}
