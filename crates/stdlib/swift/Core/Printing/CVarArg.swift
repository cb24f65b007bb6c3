// The arguments of a format.

/// An argument in each form that a conversion may ask for.
struct _FormatArgument {
    let integer: Int
    let real: Double
    let text: String
}

protocol CVarArg {
    var _formatArgument: _FormatArgument { get }
}

extension CVarArg {
    var _formatArgument: _FormatArgument {
        if _isPrimitiveInteger(Self.self) || _isSameType(Self.self, Bool.self) {
            return _FormatArgument(integer: _convert(self), real: 0, text: "")
        } else if _isPrimitiveFloat(Self.self) {
            return _FormatArgument(integer: 0, real: _convert(self), text: "")
        } else {
            return _FormatArgument(integer: 0, real: 0, text: _description(of: self))
        }
    }
}

extension UnsafePointer: CVarArg {
    var _formatArgument: _FormatArgument { _FormatArgument(integer: _bits(_address), real: 0, text: "") }
}

extension UnsafeMutablePointer: CVarArg {
    var _formatArgument: _FormatArgument { UnsafePointer<Pointee>(_address: _address)._formatArgument }
}

extension Int: CVarArg {}
extension Int8: CVarArg {}
extension Int16: CVarArg {}
extension Int32: CVarArg {}
extension Int64: CVarArg {}
extension UInt: CVarArg {}
extension UInt8: CVarArg {}
extension UInt16: CVarArg {}
extension UInt32: CVarArg {}
extension UInt64: CVarArg {}
extension Double: CVarArg {}
extension Float: CVarArg {}
extension Bool: CVarArg {}
extension String: CVarArg {}
