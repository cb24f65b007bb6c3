/// Any locale can be named, but only English ones have words and layouts. A use that needs those of another traps.
struct Locale: Hashable, CustomStringConvertible, CustomDebugStringConvertible {
    enum _Dialect {
        case world, american, british, posix
    }

    let identifier: String

    /// On Linux, Foundation does not look at the environment.
    static var current: Locale { Locale(identifier: "en_001") }
    static var autoupdatingCurrent: Locale { current }

    var description: String { "\(identifier) (fixed \(identifier))" }
    var debugDescription: String { description }

    var _language: String { identifier.prefix(while: { $0 != "_" && $0 != "-" })._text }

    var _dialect: Locale._Dialect {
        switch identifier {
        case "en_001": return .world
        case "en", "en_US", "en-US": return .american
        case "en_GB", "en-GB": return .british
        case "en_US_POSIX": return .posix
        default: _refuse()
        }
    }

    /// Traps unless dates have the digits and calendar that they have in English.
    func _checkDigits() {
        if !["de", "en", "es", "fr", "it", "ja", "ko", "nl", "pl", "pt", "ru", "sv", "zh"].contains(_language) {
            _refuse()
        }
    }

    func _refuse() -> Never { _unsupported("this use of the locale '\(identifier)'") }
}

/// For what turns on a value, and so cannot be refused when the program is built.
func _unsupported(_ what: String) -> Never { _fail("not supported", what, _location()) }
