// Addresses, and the C library's operations on memory.

extension _Address {
    @_transparent static var _null: _Address { _zero() }

    @_builtin("equal") static func == (lhs: _Address, rhs: _Address) -> Bool
    @_builtin("not_equal") static func != (lhs: _Address, rhs: _Address) -> Bool
    @_builtin("less") static func < (lhs: _Address, rhs: _Address) -> Bool

    @_transparent func _advanced(bytes count: Int) -> _Address { _offset(self, by: count, of: UInt8.self) }
    @_transparent func _bytes(to other: _Address) -> Int { (_bits(other) as Int) &- (_bits(self) as Int) }
}

/// The two ranges may overlap.
@discardableResult @_extern("memmove")
func _copyBytes(to target: _Address, from source: _Address, count: Int) -> _Address
@discardableResult @_extern("memset") func _fillBytes(_ target: _Address, _ byte: Int32, _ count: Int) -> _Address
@_extern("memcmp") func _compareBytes(_ a: _Address, _ b: _Address, _ count: Int) -> Int32
@_extern("aligned_alloc") func _allocateAligned(_ alignment: Int, _ byteCount: Int) -> _Address
@_extern("free") func _freeBytes(_ address: _Address)

/// Memory that C's `free` accepts too.
func _allocateBytes(_ byteCount: Int, alignment: Int) -> _Address {
    _check(byteCount >= 0, "Can't allocate a negative number of bytes")
    let address: _Address = _allocateAligned(max(alignment, 16), max(byteCount, 1))
    _check(address != _Address._null, "Could not allocate memory")
    return address
}

enum MemoryLayout<T> {
    @_transparent static var size: Int { _size(of: T.self) }
    @_transparent static var stride: Int { _stride(of: T.self) }
    @_transparent static var alignment: Int { _alignment(of: T.self) }

    static func size(ofValue value: T) -> Int { _size(of: T.self) }
    static func stride(ofValue value: T) -> Int { _stride(of: T.self) }
    static func alignment(ofValue value: T) -> Int { _alignment(of: T.self) }
}
