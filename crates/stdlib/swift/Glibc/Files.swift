// Files by path, and the errors of calls to the system.

@_extern("access") func access(_ path: UnsafePointer<CChar>, _ mode: Int32) -> Int32
@_extern("unlink") @discardableResult func unlink(_ path: UnsafePointer<CChar>) -> Int32
@_extern("remove") func _removeFile(_ path: UnsafePointer<CChar>) -> Int32
@_extern("rename") @discardableResult func rename(_ source: UnsafePointer<CChar>, _ target: UnsafePointer<CChar>)
    -> Int32
@_extern("chmod") @discardableResult func chmod(_ path: UnsafePointer<CChar>, _ mode: UInt32) -> Int32
@_extern("mkdir") @discardableResult func mkdir(_ path: UnsafePointer<CChar>, _ mode: UInt32) -> Int32
@_extern("rmdir") @discardableResult func rmdir(_ path: UnsafePointer<CChar>) -> Int32
@_extern("chdir") @discardableResult func chdir(_ path: UnsafePointer<CChar>) -> Int32
@_extern("getcwd") @discardableResult
func getcwd(_ path: UnsafeMutablePointer<CChar>?, _ size: Int) -> UnsafeMutablePointer<CChar>!

var F_OK: Int32 { 0 }
var X_OK: Int32 { 1 }
var W_OK: Int32 { 2 }
var R_OK: Int32 { 4 }

@_extern("__errno_location") func _errnoLocation() -> UnsafeMutablePointer<Int32>
@_extern("strerror") func strerror(_ code: Int32) -> UnsafeMutablePointer<CChar>!
@_extern("perror") func perror(_ prefix: UnsafePointer<CChar>?)

var errno: Int32 {
    get { _errnoLocation().pointee }
    set { _errnoLocation().pointee = newValue }
}

var EPERM: Int32 { 1 }
var ENOENT: Int32 { 2 }
var EINTR: Int32 { 4 }
var EIO: Int32 { 5 }
var EAGAIN: Int32 { 11 }
var ENOMEM: Int32 { 12 }
var EACCES: Int32 { 13 }
var EEXIST: Int32 { 17 }
var EXDEV: Int32 { 18 }
var EINVAL: Int32 { 22 }
var EDOM: Int32 { 33 }
var ERANGE: Int32 { 34 }
