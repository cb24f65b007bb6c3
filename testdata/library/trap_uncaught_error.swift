// traps: Error raised at top level: main.Failure.code(7, "seven")
enum Failure: Error { case code(Int, String) }
print("before")
throw Failure.code(7, "seven")
