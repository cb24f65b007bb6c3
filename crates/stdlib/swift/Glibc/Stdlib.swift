// C's general utilities, strings, characters and limits.

typealias size_t = Int
typealias ssize_t = Int
typealias pid_t = Int32
typealias u_char = UInt8
typealias u_int = UInt32
typealias uint = UInt32
typealias ulong = UInt
typealias u_int32_t = UInt32
typealias u_int64_t = UInt64

var INT8_MAX: Int32 { 127 }
var INT8_MIN: Int32 { -128 }
var INT16_MAX: Int32 { 32767 }
var INT16_MIN: Int32 { -32768 }
var INT32_MAX: Int32 { Int32.max }
var CHAR_BIT: Int32 { 8 }
var SHRT_MAX: Int32 { 32767 }
var LLONG_MAX: Int64 { Int64.max }
var INT_MAX: Int32 { Int32.max }
var INT_MIN: Int32 { Int32.min }
var LONG_MAX: Int { Int.max }
var UINT8_MAX: Int32 { 255 }
var UINT16_MAX: Int32 { 65535 }
var UINT32_MAX: UInt32 { UInt32.max }
var RAND_MAX: Int32 { Int32.max }
var EXIT_SUCCESS: Int32 { 0 }
var EXIT_FAILURE: Int32 { 1 }

// MARK: The process

@_extern("tcc_exit") func exit(_ status: Int32) -> Never
@_extern("getpid") func getpid() -> Int32
@_extern("getenv") func getenv(_ name: UnsafePointer<CChar>) -> UnsafeMutablePointer<CChar>!
@_extern("unsetenv") @discardableResult func unsetenv(_ name: UnsafePointer<CChar>) -> Int32
@_extern("setenv") @discardableResult
func setenv(_ name: UnsafePointer<CChar>, _ value: UnsafePointer<CChar>, _ replaces: Int32) -> Int32

@_transparent func abort() -> Never { _fail("", "abort() was called", _location()) }

// MARK: Random numbers

@_extern("rand") @discardableResult func rand() -> Int32
@_extern("srand") func srand(_ seed: UInt32)
@_extern("random") @discardableResult func random() -> Int
@_extern("srandom") func srandom(_ seed: UInt32)
@_extern("drand48") @discardableResult func drand48() -> Double
@_extern("lrand48") @discardableResult func lrand48() -> Int
@_extern("srand48") func srand48(_ seed: Int)

func arc4random() -> UInt32 { UInt32.random(in: 0...UInt32.max) }
func arc4random_uniform(_ bound: UInt32) -> UInt32 { bound == 0 ? 0 : UInt32.random(in: 0..<bound) }

// MARK: Memory

@_extern("malloc") func malloc(_ size: Int) -> UnsafeMutableRawPointer!
@_extern("calloc") func calloc(_ count: Int, _ size: Int) -> UnsafeMutableRawPointer!
@_extern("realloc") func realloc(_ memory: UnsafeMutableRawPointer?, _ size: Int) -> UnsafeMutableRawPointer!
func free(_ memory: UnsafeMutableRawPointer?) { memory?.deallocate() }

@discardableResult func memset(_ target: UnsafeMutableRawPointer, _ byte: Int32, _ count: Int)
    -> UnsafeMutableRawPointer!
{
    UnsafeMutableRawPointer(_address: _fillBytes(target._address, byte, count))
}

@discardableResult
func memmove(_ target: UnsafeMutableRawPointer, _ source: UnsafeRawPointer, _ count: Int) -> UnsafeMutableRawPointer! {
    UnsafeMutableRawPointer(_address: _copyBytes(to: target._address, from: source._address, count: count))
}

@discardableResult
func memcpy(_ target: UnsafeMutableRawPointer, _ source: UnsafeRawPointer, _ count: Int) -> UnsafeMutableRawPointer! {
    memmove(target, source, count)
}

func memcmp(_ left: UnsafeRawPointer, _ right: UnsafeRawPointer, _ count: Int) -> Int32 {
    _compareBytes(left._address, right._address, count)
}

// MARK: Strings and characters

typealias _CText = UnsafeMutablePointer<CChar>
typealias _EndOfNumber = UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?

@_extern("strlen") func strlen(_ text: UnsafePointer<CChar>) -> Int
@_extern("strcmp") func strcmp(_ left: UnsafePointer<CChar>, _ right: UnsafePointer<CChar>) -> Int32
@_extern("strncmp") func strncmp(_ left: UnsafePointer<CChar>, _ right: UnsafePointer<CChar>, _ count: Int) -> Int32
@_extern("strcasecmp") func strcasecmp(_ left: UnsafePointer<CChar>, _ right: UnsafePointer<CChar>) -> Int32
@_extern("strchr") func strchr(_ text: UnsafePointer<CChar>, _ byte: Int32) -> _CText!
@_extern("strstr") func strstr(_ text: UnsafePointer<CChar>, _ part: UnsafePointer<CChar>) -> _CText!
@_extern("strdup") func strdup(_ text: UnsafePointer<CChar>) -> _CText!
@_extern("strrchr") func strrchr(_ text: UnsafePointer<CChar>, _ byte: Int32) -> _CText!
@_extern("strspn") func strspn(_ text: UnsafePointer<CChar>, _ accepted: UnsafePointer<CChar>) -> UInt
@_extern("strcspn") func strcspn(_ text: UnsafePointer<CChar>, _ rejected: UnsafePointer<CChar>) -> UInt
@_extern("strtok") func strtok(_ text: _CText?, _ separators: UnsafePointer<CChar>) -> _CText!
@_extern("strcpy") @discardableResult func strcpy(_ target: _CText, _ source: UnsafePointer<CChar>) -> _CText!
@_extern("strcat") @discardableResult func strcat(_ target: _CText, _ source: UnsafePointer<CChar>) -> _CText!
@_extern("strncpy") @discardableResult func strncpy(_ target: _CText, _ source: UnsafePointer<CChar>, _ count: Int)
    -> _CText!
@_extern("atoi") func atoi(_ text: UnsafePointer<CChar>) -> Int32
@_extern("atol") func atol(_ text: UnsafePointer<CChar>) -> Int
@_extern("atoll") func atoll(_ text: UnsafePointer<CChar>) -> Int64
@_extern("atof") func atof(_ text: UnsafePointer<CChar>) -> Double
@_extern("strtol") func strtol(_ text: UnsafePointer<CChar>, _ end: _EndOfNumber, _ radix: Int32) -> Int
@_extern("strtoul") func strtoul(_ text: UnsafePointer<CChar>, _ end: _EndOfNumber, _ radix: Int32) -> UInt
@_extern("strtoll") func strtoll(_ text: UnsafePointer<CChar>, _ end: _EndOfNumber, _ radix: Int32) -> Int64
@_extern("strtoull") func strtoull(_ text: UnsafePointer<CChar>, _ end: _EndOfNumber, _ radix: Int32) -> UInt64
@_extern("strtof") func strtof(_ text: UnsafePointer<CChar>, _ end: _EndOfNumber) -> Float
@_extern("strtod") func strtod(_ text: UnsafePointer<CChar>, _ end: _EndOfNumber) -> Double

struct div_t {
    var quot: Int32
    var rem: Int32
}

func div(_ dividend: Int32, _ divisor: Int32) -> div_t { div_t(quot: dividend / divisor, rem: dividend % divisor) }
func labs(_ value: Int) -> Int { abs(value) }
func llabs(_ value: Int64) -> Int64 { abs(value) }

@_extern("isalnum") func isalnum(_ byte: Int32) -> Int32
@_extern("isalpha") func isalpha(_ byte: Int32) -> Int32
@_extern("isdigit") func isdigit(_ byte: Int32) -> Int32
@_extern("islower") func islower(_ byte: Int32) -> Int32
@_extern("isupper") func isupper(_ byte: Int32) -> Int32
@_extern("isspace") func isspace(_ byte: Int32) -> Int32
@_extern("ispunct") func ispunct(_ byte: Int32) -> Int32
@_extern("isprint") func isprint(_ byte: Int32) -> Int32
@_extern("isxdigit") func isxdigit(_ byte: Int32) -> Int32
@_extern("isblank") func isblank(_ byte: Int32) -> Int32
@_extern("iscntrl") func iscntrl(_ byte: Int32) -> Int32
@_extern("isgraph") func isgraph(_ byte: Int32) -> Int32
@_extern("tolower") func tolower(_ byte: Int32) -> Int32
@_extern("toupper") func toupper(_ byte: Int32) -> Int32
