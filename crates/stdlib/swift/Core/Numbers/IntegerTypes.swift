// The ten integer types. Their operations are in PrimitiveInteger.swift.

@_primitive("i64") struct Int: _PrimitiveInteger, SignedInteger {
    typealias Magnitude = UInt

    @_builtin("convert") init(bitPattern: UInt)
    @_transparent static var bitWidth: Int { 64 }
    @_transparent static var min: Int { -0x8000_0000_0000_0000 }
    @_transparent static var max: Int { 0x7FFF_FFFF_FFFF_FFFF }
}

@_primitive("u64") struct UInt: _PrimitiveInteger, UnsignedInteger {
    typealias Magnitude = UInt

    @_builtin("convert") init(bitPattern: Int)
    @_transparent static var bitWidth: Int { 64 }
    @_transparent static var min: UInt { 0 }
    @_transparent static var max: UInt { 0xFFFF_FFFF_FFFF_FFFF }
}

@_primitive("i8") struct Int8: _PrimitiveInteger, SignedInteger {
    typealias Magnitude = UInt8

    @_builtin("convert") init(bitPattern: UInt8)
    @_transparent static var bitWidth: Int { 8 }
    @_transparent static var min: Int8 { -0x80 }
    @_transparent static var max: Int8 { 0x7F }
}

@_primitive("u8") struct UInt8: _PrimitiveInteger, UnsignedInteger {
    typealias Magnitude = UInt8

    @_builtin("convert") init(bitPattern: Int8)
    @_transparent static var bitWidth: Int { 8 }
    @_transparent static var min: UInt8 { 0 }
    @_transparent static var max: UInt8 { 0xFF }
}

@_primitive("i16") struct Int16: _PrimitiveInteger, SignedInteger {
    typealias Magnitude = UInt16

    @_builtin("convert") init(bitPattern: UInt16)
    @_transparent static var bitWidth: Int { 16 }
    @_transparent static var min: Int16 { -0x8000 }
    @_transparent static var max: Int16 { 0x7FFF }
}

@_primitive("u16") struct UInt16: _PrimitiveInteger, UnsignedInteger {
    typealias Magnitude = UInt16

    @_builtin("convert") init(bitPattern: Int16)
    @_transparent static var bitWidth: Int { 16 }
    @_transparent static var min: UInt16 { 0 }
    @_transparent static var max: UInt16 { 0xFFFF }
}

@_primitive("i32") struct Int32: _PrimitiveInteger, SignedInteger {
    typealias Magnitude = UInt32

    @_builtin("convert") init(bitPattern: UInt32)
    @_transparent static var bitWidth: Int { 32 }
    @_transparent static var min: Int32 { -0x8000_0000 }
    @_transparent static var max: Int32 { 0x7FFF_FFFF }
}

@_primitive("u32") struct UInt32: _PrimitiveInteger, UnsignedInteger {
    typealias Magnitude = UInt32

    @_builtin("convert") init(bitPattern: Int32)
    @_transparent static var bitWidth: Int { 32 }
    @_transparent static var min: UInt32 { 0 }
    @_transparent static var max: UInt32 { 0xFFFF_FFFF }
}

@_primitive("i64") struct Int64: _PrimitiveInteger, SignedInteger {
    typealias Magnitude = UInt64

    @_builtin("convert") init(bitPattern: UInt64)
    @_transparent static var bitWidth: Int { 64 }
    @_transparent static var min: Int64 { -0x8000_0000_0000_0000 }
    @_transparent static var max: Int64 { 0x7FFF_FFFF_FFFF_FFFF }
}

@_primitive("u64") struct UInt64: _PrimitiveInteger, UnsignedInteger {
    typealias Magnitude = UInt64

    @_builtin("convert") init(bitPattern: Int64)
    @_transparent static var bitWidth: Int { 64 }
    @_transparent static var min: UInt64 { 0 }
    @_transparent static var max: UInt64 { 0xFFFF_FFFF_FFFF_FFFF }
}

typealias CChar = Int8
typealias CSignedChar = Int8
typealias CUnsignedChar = UInt8
typealias CShort = Int16
typealias CUnsignedShort = UInt16
typealias CInt = Int32
typealias CUnsignedInt = UInt32
typealias CLong = Int
typealias CUnsignedLong = UInt
typealias CLongLong = Int64
typealias CUnsignedLongLong = UInt64
typealias CChar16 = UInt16
typealias CChar32 = Unicode.Scalar
typealias CWideChar = Unicode.Scalar
typealias CBool = Bool
typealias CFloat = Float
typealias CDouble = Double
