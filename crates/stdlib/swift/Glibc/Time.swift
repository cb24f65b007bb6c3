// Clocks and sleeping.

typealias time_t = Int
typealias clock_t = Int
typealias clockid_t = Int32
typealias useconds_t = UInt32

struct timespec {
    var tv_sec: Int = 0
    var tv_nsec: Int = 0
}

struct timeval {
    var tv_sec: Int = 0
    var tv_usec: Int = 0
}

var CLOCKS_PER_SEC: Int { 1_000_000 }
var CLOCK_REALTIME: Int32 { 0 }
var CLOCK_MONOTONIC: Int32 { 1 }
var CLOCK_PROCESS_CPUTIME_ID: Int32 { 2 }

@_extern("clock") func clock() -> Int
@_extern("time") @discardableResult func time(_ result: UnsafeMutablePointer<Int>?) -> Int
@_extern("usleep") @discardableResult func usleep(_ microseconds: UInt32) -> Int32
@_extern("sleep") @discardableResult func sleep(_ seconds: UInt32) -> UInt32
@_extern("nanosleep") @discardableResult
func nanosleep(_ time: UnsafePointer<timespec>, _ left: UnsafeMutablePointer<timespec>?) -> Int32
@_extern("clock_gettime") @discardableResult
func clock_gettime(_ clock: Int32, _ result: UnsafeMutablePointer<timespec>) -> Int32
@_extern("gettimeofday") @discardableResult
func gettimeofday(_ result: UnsafeMutablePointer<timeval>, _ zone: UnsafeMutableRawPointer?) -> Int32

func difftime(_ end: Int, _ start: Int) -> Double { Double(end - start) }
