// Members that Foundation has and this library lacks, and that programs often use. Any use of one is reported as not
// supported. Unsupported.txt has the top-level names.

extension Thread {
    @_unsupported static var current: Thread { Thread() }
    @_unsupported static func detachNewThread()
}

extension StringProtocol {
    @_unsupported func enumerateSubstrings()
    @_unsupported func applyingTransform()
}

extension Date {
    @_unsupported func formatted()
}

extension FileManager {
    @_unsupported func attributesOfItem()
    @_unsupported func enumerator()
    @_unsupported func urls()
}
