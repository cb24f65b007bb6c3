// Strings to and from bytes.

extension String {
    struct Encoding: Hashable {
        let rawValue: UInt

        static var ascii: String.Encoding { String.Encoding(rawValue: 1) }
        static var utf8: String.Encoding { String.Encoding(rawValue: 4) }
        static var isoLatin1: String.Encoding { String.Encoding(rawValue: 5) }
        static var unicode: String.Encoding { utf16 }
        static var utf16: String.Encoding { String.Encoding(rawValue: 10) }
        static var utf16BigEndian: String.Encoding { String.Encoding(rawValue: 0x9000_0100) }
        static var utf16LittleEndian: String.Encoding { String.Encoding(rawValue: 0x9400_0100) }

        var _isUTF16: Bool { rawValue == 10 || rawValue & 0xF000_0100 == 0x9000_0100 }

        /// Each scalar below this is one byte, and there are no others.
        var _byteLimit: UInt32? { rawValue == 1 ? 0x80 : rawValue == 5 ? 0x100 : nil }
    }

    init?(data: Data, encoding: String.Encoding) { self.init(bytes: data, encoding: encoding) }

    init?<S: Sequence>(bytes: S, encoding: String.Encoding) where S.Element == UInt8 {
        let units: [UInt8] = Array(bytes)
        if encoding._isUTF16 {
            // Without a mark, the order is big-endian.
            let isMarked: Bool =
                encoding == .utf16 && (units.starts(with: [0xFF, 0xFE]) || units.starts(with: [0xFE, 0xFF]))
            let high: Int = encoding == .utf16LittleEndian || isMarked && units[0] == 0xFF ? 1 : 0
            var wide: [UInt16] = []
            for start in stride(from: isMarked ? 2 : 0, to: units.count - 1, by: 2) {
                wide.append(UInt16(units[start + high]) << 8 | UInt16(units[start + 1 - high]))
            }
            if !UTF16._isValid(wide) { return nil }
            self = _stringFromUTF16(wide)
        } else if let limit = encoding._byteLimit {
            self = ""
            for unit in units {
                if UInt32(unit) >= limit { return nil }
                self += Unicode.Scalar(unit)._text
            }
        } else {
            if !_isUTF8(units) { return nil }
            self = _stringFromUTF8(units)
        }
    }

    init(utf16CodeUnits units: UnsafePointer<UInt16>, count: Int) {
        self = _stringFromUTF16(Array(UnsafeBufferPointer<UInt16>(start: units, count: count)))
    }

    init?(utf8String bytes: UnsafePointer<CChar>) { self.init(validatingUTF8: bytes) }
}

extension StringProtocol {
    func data(using encoding: String.Encoding, allowLossyConversion: Bool = false) -> Data? {
        var bytes: [UInt8] = encoding == .utf16 ? [0xFF, 0xFE] : []
        if encoding._isUTF16 {
            for unit in utf16 {
                let ordered: UInt16 = encoding == .utf16BigEndian ? unit.byteSwapped : unit
                bytes += [UInt8(ordered & 0xFF), UInt8(ordered >> 8)]
            }
            return Data(bytes)
        }
        guard let limit = encoding._byteLimit else { return Data(utf8) }
        for scalar in unicodeScalars {
            if scalar.value >= limit && !allowLossyConversion { return nil }
            bytes.append(scalar.value < limit ? UInt8(scalar.value) : UInt8(ascii: "?"))
        }
        return Data(bytes)
    }

    func canBeConverted(to encoding: String.Encoding) -> Bool { data(using: encoding) != nil }

    func lengthOfBytes(using encoding: String.Encoding) -> Int {
        encoding._isUTF16 ? 2 * utf16.count : data(using: encoding)?.count ?? 0
    }

    func cString(using encoding: String.Encoding) -> [CChar]? {
        guard let bytes = data(using: encoding) else { return nil }
        return bytes.map { CChar(bitPattern: $0) } + [0]
    }
}
