// Strings from code units, and to and from C.

protocol _UnicodeEncoding {
    associatedtype CodeUnit: FixedWidthInteger
    /// Repairs what is invalid with U+FFFD.
    static func _decode(_ units: [CodeUnit]) -> String
    static func _isValid(_ units: [CodeUnit]) -> Bool
}

extension Unicode {
    enum UTF8: _UnicodeEncoding {
        typealias CodeUnit = UInt8

        static func _decode(_ units: [UInt8]) -> String { _stringFromUTF8(units) }
        static func _isValid(_ units: [UInt8]) -> Bool { _isUTF8(units) }
        static func isASCII(_ x: UInt8) -> Bool { x < 0x80 }
        @_transparent static func isContinuation(_ byte: UInt8) -> Bool { byte & 0xC0 == 0x80 }

        static func width(_ x: Unicode.Scalar) -> Int {
            x.value < 0x80 ? 1 : x.value < 0x800 ? 2 : x.value < 0x10000 ? 3 : 4
        }
    }

    enum UTF16: _UnicodeEncoding {
        typealias CodeUnit = UInt16

        static func _decode(_ units: [UInt16]) -> String { _stringFromUTF16(units) }
        static func _isValid(_ units: [UInt16]) -> Bool { _decode(units).utf16.elementsEqual(units) }
        static func width(_ x: Unicode.Scalar) -> Int { x.value < 0x10000 ? 1 : 2 }
        static func isLeadSurrogate(_ x: UInt16) -> Bool { x & 0xFC00 == 0xD800 }
        static func isTrailSurrogate(_ x: UInt16) -> Bool { x & 0xFC00 == 0xDC00 }
        static func leadSurrogate(_ x: Unicode.Scalar) -> UInt16 { _convert(0xD800 + (x.value - 0x10000) / 0x400) }
        static func trailSurrogate(_ x: Unicode.Scalar) -> UInt16 { _convert(0xDC00 + x.value % 0x400) }
    }

    enum UTF32: _UnicodeEncoding {
        typealias CodeUnit = UInt32

        static func _decode(_ units: [UInt32]) -> String {
            var text: String = ""
            for unit in units { text += Unicode.Scalar(unit)?._text ?? "\u{FFFD}" }
            return text
        }

        static func _isValid(_ units: [UInt32]) -> Bool { units.allSatisfy { Unicode.Scalar($0) != nil } }
    }

    enum ASCII: _UnicodeEncoding {
        typealias CodeUnit = UInt8

        static func _decode(_ units: [UInt8]) -> String { _stringFromUTF8(units.map { $0 < 0x80 ? $0 : 0xFF }) }
        static func _isValid(_ units: [UInt8]) -> Bool { units.allSatisfy { $0 < 0x80 } }
    }
}

typealias UTF8 = Unicode.UTF8
typealias UTF16 = Unicode.UTF16
typealias UTF32 = Unicode.UTF32

extension StringProtocol {
    init<C: Collection, Source: _UnicodeEncoding>(decoding codeUnits: C, as sourceEncoding: Source.Type)
    where C.Element == Source.CodeUnit {
        self.init(stringLiteral: Source._decode(Array(codeUnits)))
    }

    func withCString<Result>(_ body: (UnsafePointer<CChar>) throws -> Result) rethrows -> Result {
        let bytes: [CChar] = _cString(_text)
        defer { _keepAlive(bytes) }
        return try body(UnsafePointer<CChar>(_address: _constantArrayPointer(bytes)))
    }

    mutating func withUTF8<Result>(_ body: (UnsafeBufferPointer<UInt8>) throws -> Result) rethrows -> Result {
        try utf8._withBytes(body)
    }

    var isContiguousUTF8: Bool { true }
    mutating func makeContiguousUTF8() {}
}

extension String {
    init?<S: Sequence, Source: _UnicodeEncoding>(validating codeUnits: S, as encoding: Source.Type)
    where S.Element == Source.CodeUnit {
        let units: [Source.CodeUnit] = Array(codeUnits)
        if !Source._isValid(units) { return nil }
        self = Source._decode(units)
    }

    init(
        unsafeUninitializedCapacity capacity: Int,
        initializingUTF8With initializer: (UnsafeMutableBufferPointer<UInt8>) throws -> Int
    ) rethrows {
        self = _stringFromUTF8(try [UInt8](unsafeUninitializedCapacity: capacity) { $1 = try initializer($0) })
    }

    init(cString: UnsafePointer<CChar>) { self = _stringFromC(cString._address) }
    init(cString: UnsafePointer<UInt8>) { self = _stringFromC(cString._address) }
    init(cString: [UInt8]) { self = _stringFromUTF8(Array(cString.prefix { $0 != 0 })) }
    init(cString: [CChar]) { self.init(cString: cString.map { UInt8(bitPattern: $0) }) }

    init?(validatingUTF8 cString: UnsafePointer<CChar>) {
        var bytes: [UInt8] = []
        while cString[bytes.count] != 0 { bytes.append(UInt8(bitPattern: cString[bytes.count])) }
        self.init(validating: bytes, as: UTF8.self)
    }

    init?(validatingCString cString: UnsafePointer<CChar>) { self.init(validatingUTF8: cString) }

    var utf8CString: ContiguousArray<CChar> { ContiguousArray<CChar>(_cString(self)) }
}
