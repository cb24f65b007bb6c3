/// Takes values off the front of a string. A scan that fails takes nothing.
final class Scanner {
    let string: String
    var currentIndex: String.Index
    var charactersToBeSkipped: CharacterSet? = CharacterSet.whitespacesAndNewlines
    var caseSensitive: Bool = false

    init(string: String) {
        self.string = string
        currentIndex = string._utf16Index(at: 0)
    }

    /// What is left, less the characters to be skipped.
    var _rest: Substring {
        let skipped: CharacterSet = charactersToBeSkipped ?? CharacterSet()
        return string.suffix(from: currentIndex).drop(while: { skipped.contains($0._firstScalar) })
    }

    var _options: String.CompareOptions { caseSensitive ? [] : .caseInsensitive }
    var isAtEnd: Bool { _rest.isEmpty }

    func _take(_ part: Substring) -> String? { part.isEmpty ? nil : _take(part, as: part._text) }

    func _take<Value>(_ part: Substring, as value: Value?) -> Value? {
        if value != nil { currentIndex = string._utf16Index(at: part.endIndex._offset) }
        return value
    }

    func scanCharacter() -> Character? { _take(_rest.prefix(1))?.first }
    func scanCharacters(from set: CharacterSet) -> String? {
        _take(_rest.prefix(while: { set.contains($0._firstScalar) }))
    }
    func scanUpToCharacters(from set: CharacterSet) -> String? { scanCharacters(from: set.inverted) }

    func scanString(_ text: String) -> String? {
        guard let found = _rest._range(of: text, _options.union(.anchored)) else { return nil }
        return _take(string[found])
    }

    func scanUpToString(_ text: String) -> String? {
        _take(_rest.prefix(upTo: _rest._range(of: text, _options)?.lowerBound ?? string.endIndex))
    }

    /// A number that is too large gives the nearest `Int`.
    func scanInt() -> Int? {
        let number: Substring = _rest._leadingInteger
        return _take(number, as: BigInt(number).map { Int(clamping: $0) })
    }

    func scanDouble() -> Double? {
        let number: Substring = _rest._leadingNumber
        return _take(number, as: Double(number))
    }

    func scanInt32() -> Int32? { scanInt().map { Int32(clamping: $0) } }
    func scanInt64() -> Int64? { scanInt().map { Int64($0) } }
    func scanFloat() -> Float? { scanDouble().map { Float($0) } }

    func scanDecimal() -> Decimal? {
        let number: Substring = _rest._leadingNumber
        return _take(number, as: Decimal(string: number._text))
    }

    var scanLocation: Int {
        get { currentIndex.utf16Offset(in: string) }
        set { currentIndex = String.Index(utf16Offset: newValue, in: string) }
    }

    func _store<Value>(_ value: Value?, _ result: UnsafeMutablePointer<Value>) -> Bool {
        if let found = value { result.pointee = found }
        return value != nil
    }

    @discardableResult func scanInt(_ result: UnsafeMutablePointer<Int>) -> Bool { _store(scanInt(), result) }
    @discardableResult func scanDouble(_ result: UnsafeMutablePointer<Double>) -> Bool { _store(scanDouble(), result) }
    @discardableResult func scanHexInt32(_ result: UnsafeMutablePointer<UInt32>) -> Bool { _store(_scanHex(), result) }
    @discardableResult func scanHexInt64(_ result: UnsafeMutablePointer<UInt64>) -> Bool { _store(_scanHex(), result) }

    func _scanHex<Value: FixedWidthInteger>() -> Value? {
        let digits: Substring = _rest.dropFirst(_rest.prefix(2).lowercased() == "0x" ? 2 : 0).prefix(while: {
            $0.isHexDigit
        })
        return _take(digits, as: BigInt(digits, radix: 16).map { Value(clamping: $0) })
    }
}

extension Substring {
    var _afterDigits: Substring { drop(while: { $0.isASCII && $0.isNumber }) }
    var _leadingInteger: Substring {
        prefix(upTo: dropFirst(first == "-" || first == "+" ? 1 : 0)._afterDigits.startIndex)
    }

    /// A sign, digits, a fraction and an exponent, each if it is there.
    var _leadingNumber: Substring {
        var rest: Substring = suffix(from: _leadingInteger.endIndex)
        if rest.first == "." { rest = rest.dropFirst()._afterDigits }
        let exponent: Substring = rest.dropFirst()._leadingInteger
        let hasExponent: Bool = (rest.first == "e" || rest.first == "E") && exponent.last?.isNumber == true
        return prefix(upTo: hasExponent ? exponent.endIndex : rest.startIndex)
    }
}
