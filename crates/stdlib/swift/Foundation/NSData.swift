// Bytes as objects.

class NSData: NSObject {
    var _data: [UInt8]

    init(data: Data) {
        _data = Array(data)
        super.init()
    }

    /// Having this keeps the object alive for as long as in Swift, and so its `bytes` too.
    deinit {}

    override convenience init() { self.init(data: Data()) }

    convenience init(bytes: UnsafeRawPointer?, length: Int) {
        self.init(data: bytes.map { Data(bytes: $0, count: length) } ?? Data())
    }

    var length: Int { _data.count }
    var bytes: UnsafeRawPointer { UnsafeRawPointer(_address: _constantArrayPointer(_data)) }

    func getBytes(_ buffer: UnsafeMutableRawPointer, length: Int) {
        buffer.copyMemory(from: bytes, byteCount: min(length, _data.count))
    }

    /// In hexadecimal, by fours.
    override var description: String {
        let groups: [String] = stride(from: 0, to: length, by: 4).map { (start: Int) -> String in
            _data[start...].prefix(4).map { String(format: "%02x", $0) }.joined()
        }
        return "<" + groups.joined(separator: " ") + ">"
    }

    override var hash: Int { _data.hashValue }
    override func isEqual(_ object: Any?) -> Bool { (object as? NSData)?._data == _data }
}

final class NSMutableData: NSData {
    func append(_ other: Data) { _data.append(contentsOf: other) }
    func append(_ bytes: UnsafeRawPointer, length: Int) { append(Data(bytes: bytes, count: length)) }
}
