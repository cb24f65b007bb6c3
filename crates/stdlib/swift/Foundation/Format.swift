// `String(format:)`.

@_extern("tcc_string_format")
func _stringFormat(_ format: String, _ arguments: [_FormatArgument], _ hasGroups: Bool) -> String

extension String {
    init(format: String, _ arguments: any CVarArg...) { self.init(format: format, arguments: arguments) }
    init(format: String, arguments: [any CVarArg]) { self.init(_format: format, arguments, hasGroups: false) }

    init(format: String, locale: Locale?, _ arguments: any CVarArg...) {
        self.init(format: format, locale: locale, arguments: arguments)
    }

    init(format: String, locale: Locale?, arguments: [any CVarArg]) {
        self.init(_format: format, arguments, hasGroups: locale != nil && locale!._dialect != .posix)
    }

    init(_format format: String, _ arguments: [any CVarArg], hasGroups: Bool) {
        // Filled directly, as `append` or `map` would give each build much more to compile.
        let forms: _Buffer<_FormatArgument> = _allocateBuffer(capacity: arguments.count)
        for argument in arguments {
            _initializeElement(of: forms, at: _count(of: forms), argument._formatArgument)
            _setCount(of: forms, to: _count(of: forms) &+ 1)
        }
        self = _stringFormat(format, Array<_FormatArgument>(_buffer: forms), hasGroups)
    }

    static func localizedStringWithFormat(_ format: String, _ arguments: any CVarArg...) -> String {
        String(format: format, locale: Locale.current, arguments: arguments)
    }
}

extension StringProtocol {
    func appendingFormat<T: StringProtocol>(_ format: T, _ arguments: any CVarArg...) -> String {
        _text + String(format: format._text, arguments: arguments)
    }
}

func NSLocalizedString(_ key: String, comment: String) -> String { key }

@_extern("tcc_write_text") func _writeText(_ descriptor: Int32, _ text: String) -> Bool

func NSLog(_ format: String, _ arguments: any CVarArg...) {
    _ = _writeText(STDERR_FILENO, "\(Date()) \(String(format: format, arguments: arguments))\n")
}
