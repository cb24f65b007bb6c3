/// What `as` gives between a value and Foundation's class for it.
func _bridge<Source, Target>(_ value: Source) -> Target {
    if _isSameType(Target.self, NSString.self) {
        return _same(NSString(string: _description(of: value)))
    } else if _isSameType(Target.self, String.self) {
        return _same(_description(of: value))
    } else if _isSameType(Target.self, NSData.self) {
        return _same(NSData(data: _same(value)))
    } else if _isSameType(Target.self, Data.self) {
        let object: NSData = _bits(value)
        return _same(Data(object._data))
    } else if _isPrimitiveInteger(Source.self) {
        return _same(NSNumber(value: BigInt(_numberText(value))!))
    } else if _isPrimitiveFloat(Source.self) {
        return _same(NSNumber(value: _convert(value) as Double))
    } else {
        return _bits(NSDecimalNumber(decimal: _same(value)))
    }
}
