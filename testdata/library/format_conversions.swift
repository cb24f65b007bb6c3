import Foundation

print(String(format: "%2$@ %1$@", "world", "hello"), String(format: "%*d|%-*d|%.*f", 4, 7, 3, 8, 2, 1.005))
print(String(format: "%hhd %hd %u %lu %#x %lX %+d % d", 257, 65537, -1, -1, 255, Int.max, 5, 5))
print(String(format: "%010.3f %.3e %G %g %.10g %a", -3.14159, 0.000123456, 1e-10, 1e6, 0.1, 1.0))
print(String(format: "%f %5.1f %c%c %C", Double.infinity, Double.nan, 72, UInt8(105), 0x263A))
print(String(format: "%.300f", 1.0 / 3).count, String(format: "no arguments, 100%%"), String(format: "é%@é", "😀"))
print("left".withCString { String(format: "[%-6s][%6s]", $0, $0) }, String(format: "%d-%d", arguments: [1, 2]))
func log(_ format: String, _ arguments: CVarArg...) { print(String(format: format, arguments: arguments)) }
log("%@ has %ld at %.1f%%", "tank", Int64(3), CGFloat(99.95))
print("total".appendingFormat(": %03d", 7))
