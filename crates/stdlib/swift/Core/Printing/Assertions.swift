// Stopping the program. Unless `file` or `line` is given, the place that is reported is that of the call.

@_extern("tcc_fail") func _fail(_ kind: String, _ message: String, _ location: _Address) -> Never
@_extern("tcc_fail_at")
func _fail(_ kind: String, _ message: String, file: StaticString, line: UInt, _ location: _Address) -> Never

@_transparent func fatalError(_ message: @autoclosure () -> String = "", file: StaticString = "", line: UInt = 0)
    -> Never
{
    _fail("", message(), file: file, line: line, _location())
}

@_transparent func preconditionFailure(
    _ message: @autoclosure () -> String = "", file: StaticString = "", line: UInt = 0
) -> Never {
    _fail("", message(), file: file, line: line, _location())
}

@_transparent func precondition(
    _ condition: @autoclosure () -> Bool, _ message: @autoclosure () -> String = "", file: StaticString = "",
    line: UInt = 0
) {
    if !condition() { _fail("Precondition failed", message(), file: file, line: line, _location()) }
}

@_transparent func assert(
    _ condition: @autoclosure () -> Bool, _ message: @autoclosure () -> String = "", file: StaticString = "",
    line: UInt = 0
) {
    if _assertsAreEnabled() && !condition() {
        _fail("Assertion failed", message(), file: file, line: line, _location())
    }
}

@_transparent func assertionFailure(_ message: @autoclosure () -> String = "", file: StaticString = "", line: UInt = 0)
{
    if _assertsAreEnabled() { _fail("", message(), file: file, line: line, _location()) }
}

@_transparent func _uncaughtError(_ error: any Error) -> Never {
    _fail("Error raised at top level", String(reflecting: error), _location())
}

@_transparent func _forcedTryFailed(_ error: any Error) -> Never {
    _fail("'try!' expression unexpectedly raised an error", String(reflecting: error), _location())
}
