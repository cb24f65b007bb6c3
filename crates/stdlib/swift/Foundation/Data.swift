/// As in Foundation it is its own subsequence, and a slice keeps the indices that it had.
struct Data: RandomAccessCollection, MutableCollection, RangeReplaceableCollection, Hashable {
    typealias Element = UInt8
    typealias Index = Int
    typealias Indices = Range<Int>
    typealias SubSequence = Data

    var _bytes: ArraySlice<UInt8>

    init(_bytes: ArraySlice<UInt8>) { self._bytes = _bytes }
    init() { _bytes = [] }
    init<S: Sequence>(_ elements: S) where S.Element == UInt8 { _bytes = Array(elements)[...] }
    init<S: Sequence>(bytes elements: S) where S.Element == UInt8 { self.init(elements) }
    init(bytes: UnsafeRawPointer, count: Int) {
        self.init(UnsafeBufferPointer<UInt8>(start: bytes.assumingMemoryBound(to: UInt8.self), count: count))
    }
    init<Source>(buffer: UnsafeBufferPointer<Source>) { self.init(UnsafeRawBufferPointer(buffer)) }
    init(count: Int) { self.init([UInt8](repeating: 0, count: count)) }
    init(capacity: Int) { self.init() }

    var startIndex: Int { _bytes.startIndex }
    var endIndex: Int { _bytes.endIndex }
    var indices: Range<Int> { _bytes.indices }
    func index(after i: Int) -> Int { i + 1 }
    func index(before i: Int) -> Int { i - 1 }

    var count: Int {
        get { _bytes.count }
        set { self = newValue < count ? prefix(newValue) : self + Data(count: newValue - count) }
    }

    func _makeArray() -> [UInt8] { Array(_bytes) }

    subscript(position: Int) -> UInt8 {
        get { _bytes[position] }
        set { _bytes[position] = newValue }
    }

    subscript(bounds: Range<Int>) -> Data {
        get { Data(_bytes: _bytes[bounds]) }
        set { _bytes[bounds] = newValue._bytes }
    }

    mutating func replaceSubrange<C: Collection>(_ subrange: Range<Int>, with newElements: C) where C.Element == UInt8 {
        _bytes.replaceSubrange(subrange, with: newElements)
    }

    mutating func append(_ other: Data) { _bytes.append(contentsOf: other._bytes) }
    mutating func append(_ bytes: UnsafePointer<UInt8>, count: Int) {
        _bytes.append(contentsOf: UnsafeBufferPointer<UInt8>(start: bytes, count: count))
    }
    func range(of other: Data) -> Range<Int>? { other.isEmpty ? nil : _bytes.firstRange(of: other._bytes) }
    func subdata(in range: Range<Int>) -> Data { Data(_bytes[range]) }

    func copyBytes(to pointer: UnsafeMutablePointer<UInt8>, count: Int) {
        for offset in 0..<count { pointer[offset] = _bytes[startIndex + offset] }
    }

    func copyBytes(to pointer: UnsafeMutablePointer<UInt8>, from range: Range<Int>) {
        self[range].copyBytes(to: pointer, count: range.count)
    }

    mutating func resetBytes(in range: Range<Int>) { replaceSubrange(range, with: Data(count: range.count)) }

    mutating func withUnsafeMutableBytes<Result>(_ body: (UnsafeMutableRawBufferPointer) throws -> Result) rethrows
        -> Result
    {
        try _bytes.withUnsafeMutableBufferPointer { try body(UnsafeMutableRawBufferPointer($0)) }
    }

    func withUnsafeBytes<Result>(_ body: (UnsafeRawBufferPointer) throws -> Result) rethrows -> Result {
        try _bytes.withUnsafeBufferPointer { try body(UnsafeRawBufferPointer($0)) }
    }

    @_disfavoredOverload
    func withUnsafeBytes<Result, Content>(_ body: (UnsafePointer<Content>) throws -> Result) rethrows -> Result {
        let bytes: [UInt8] = Array(_bytes)
        defer { _keepAlive(bytes) }
        return try body(UnsafePointer<Content>(_address: _constantArrayPointer(bytes)))
    }
}

extension Data: CustomStringConvertible, CustomDebugStringConvertible {
    var description: String { "\(count) bytes" }
    var debugDescription: String { description }
}

// MARK: Base64

extension Data {
    static var _base64Digits: [UInt8] { Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8) }

    init?(base64Encoded text: String) {
        let alphabet: [UInt8] = Data._base64Digits
        var digits: [UInt8] = Array(text.utf8)
        if digits.count % 4 != 0 { return nil }
        for _ in 0..<2 where digits.last == UInt8(ascii: "=") { digits.removeLast() }
        self.init()
        var bits: Int = 0
        for (position, digit) in digits.enumerated() {
            guard let value = alphabet.firstIndex(of: digit) else { return nil }
            bits = bits &<< 6 | value
            if position % 4 > 0 { _bytes.append(UInt8(truncatingIfNeeded: bits >> (6 - position % 4 * 2))) }
        }
    }

    init?(base64Encoded data: Data) { self.init(base64Encoded: _stringFromUTF8(Array(data))) }

    func base64EncodedData() -> Data { Data(base64EncodedString().utf8) }

    func base64EncodedString() -> String {
        let alphabet: [UInt8] = Data._base64Digits
        var digits: [UInt8] = []
        for start in stride(from: startIndex, to: endIndex, by: 3) {
            var bits: Int = 0
            for position in start..<start + 3 { bits = bits << 8 | (position < endIndex ? Int(self[position]) : 0) }
            for place in 0..<4 {
                digits.append(start + place <= endIndex ? alphabet[bits >> (18 - 6 * place) & 63] : UInt8(ascii: "="))
            }
        }
        return _stringFromUTF8(digits)
    }
}
