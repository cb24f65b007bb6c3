// Members that Swift's standard library has and this one lacks. Any use of one is reported as not supported.
// Unsupported.txt has the top-level names.

// MARK: Regular expressions

extension StringProtocol {
    @_unsupported func firstMatch()
    @_unsupported func wholeMatch()
    @_unsupported func prefixMatch()
    @_unsupported func matches()
}

// MARK: Others

extension CommandLine {
    @_unsupported static func unsafeArgv()
}

extension Unicode.Scalar.Properties {
    @_unsupported func name()
    @_unsupported func age()
    @_unsupported func numericType()
    @_unsupported func isDiacritic()
    @_unsupported func isIdeographic()
}

extension AnyKeyPath {
    @_unsupported func appending()
}

extension _Pointer {
    @_unsupported func pointer()
}

extension MemoryLayout {
    @_unsupported static func offset()
}
