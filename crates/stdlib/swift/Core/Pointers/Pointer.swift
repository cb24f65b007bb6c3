// Pointers to values of a type.

/// Anything that is just an address.
protocol _AnyPointer: Hashable, CustomDebugStringConvertible {
    var _address: _Address { get }
    init(_address: _Address)
}

extension _AnyPointer {
    init?(bitPattern: Int) { self.init(_nonNull: _bits(bitPattern)) }
    @_disfavoredOverload init?(bitPattern: UInt) { self.init(_nonNull: _bits(bitPattern)) }
    @_transparent init(_ other: OpaquePointer) { self.init(_address: other._address) }
    init?(_ other: OpaquePointer?) { self.init(_nonNull: _addressOrNull(other)) }

    init?(_nonNull address: _Address) {
        if address == _Address._null { return nil }
        self.init(_address: address)
    }

    @_transparent static func == (lhs: Self, rhs: Self) -> Bool { lhs._address == rhs._address }
    func hash(into hasher: inout Hasher) { hasher._combine(word: _bits(_address)) }
}

func _addressOrNull<P: _AnyPointer>(_ pointer: P?) -> _Address { pointer?._address ?? _Address._null }

extension Int {
    init<P: _AnyPointer>(bitPattern pointer: P?) { self = _bits(_addressOrNull(pointer)) }
}

extension UInt {
    init<P: _AnyPointer>(bitPattern pointer: P?) { self = _bits(_addressOrNull(pointer)) }
}

struct OpaquePointer: _AnyPointer {
    let _address: _Address
}

extension OpaquePointer {
    init<P: _Pointer>(_ pointer: P) { self.init(_address: pointer._address) }
    init?<P: _Pointer>(_ pointer: P?) { self.init(_nonNull: _addressOrNull(pointer)) }
}

/// A pointer that moves in steps of its `Pointee`.
protocol _Pointer: _AnyPointer, Strideable where Stride == Int {
    associatedtype Pointee
}

extension _Pointer {
    @_transparent func advanced(by n: Int) -> Self { Self(_address: _offset(_address, by: n, of: Pointee.self)) }
    @_transparent func distance(to end: Self) -> Int { _address._bytes(to: end._address) / _stride(of: Pointee.self) }
    func successor() -> Self { advanced(by: 1) }
    func predecessor() -> Self { advanced(by: -1) }
    func deallocate() { _freeBytes(_address) }

    @_transparent static func == (lhs: Self, rhs: Self) -> Bool { lhs._address == rhs._address }
    @_transparent static func < (lhs: Self, rhs: Self) -> Bool { lhs._address < rhs._address }
    @_transparent static func + (lhs: Self, rhs: Int) -> Self { lhs.advanced(by: rhs) }
    @_transparent static func + (lhs: Int, rhs: Self) -> Self { rhs.advanced(by: lhs) }
    @_transparent static func - (lhs: Self, rhs: Int) -> Self { lhs.advanced(by: 0 &- rhs) }
    @_transparent static func - (lhs: Self, rhs: Self) -> Int { rhs.distance(to: lhs) }
    @_transparent static func += (lhs: inout Self, rhs: Int) { lhs = lhs.advanced(by: rhs) }
    @_transparent static func -= (lhs: inout Self, rhs: Int) { lhs = lhs.advanced(by: 0 &- rhs) }
}

// Pointers of different types compare by address.
extension _Pointer {
    @_disfavoredOverload static func == <Other: _Pointer>(lhs: Self, rhs: Other) -> Bool { lhs._raw == rhs._raw }
    @_disfavoredOverload static func != <Other: _Pointer>(lhs: Self, rhs: Other) -> Bool { lhs._raw != rhs._raw }
    @_disfavoredOverload static func < <Other: _Pointer>(lhs: Self, rhs: Other) -> Bool { lhs._raw < rhs._raw }
    @_disfavoredOverload static func <= <Other: _Pointer>(lhs: Self, rhs: Other) -> Bool { lhs._raw <= rhs._raw }
    @_disfavoredOverload static func > <Other: _Pointer>(lhs: Self, rhs: Other) -> Bool { lhs._raw > rhs._raw }
    @_disfavoredOverload static func >= <Other: _Pointer>(lhs: Self, rhs: Other) -> Bool { lhs._raw >= rhs._raw }

    var _raw: UInt { _bits(_address) }
}

struct UnsafePointer<Pointee>: _Pointer {
    typealias Stride = Int

    let _address: _Address
}

extension UnsafePointer {
    init(_ other: UnsafePointer<Pointee>) { self = other }
    init(_ other: UnsafeMutablePointer<Pointee>) { self.init(_address: other._address) }
    init?(_ other: UnsafePointer<Pointee>?) { self.init(_nonNull: _addressOrNull(other)) }
    init?(_ other: UnsafeMutablePointer<Pointee>?) { self.init(_nonNull: _addressOrNull(other)) }

    @_transparent var pointee: Pointee { _load(_address) }
    @_transparent subscript(i: Int) -> Pointee { _load(_offset(_address, by: i, of: Pointee.self)) }

    func withMemoryRebound<T, Result>(
        to type: T.Type, capacity count: Int, _ body: (UnsafePointer<T>) throws -> Result
    ) rethrows -> Result {
        try body(UnsafePointer<T>(_address: _address))
    }
}

struct UnsafeMutablePointer<Pointee>: _Pointer {
    typealias Stride = Int

    let _address: _Address
}

extension UnsafeMutablePointer {
    init(_ other: UnsafeMutablePointer<Pointee>) { self = other }
    init?(_ other: UnsafeMutablePointer<Pointee>?) { self.init(_nonNull: _addressOrNull(other)) }
    init(mutating other: UnsafePointer<Pointee>) { self.init(_address: other._address) }
    init?(mutating other: UnsafePointer<Pointee>?) { self.init(_nonNull: _addressOrNull(other)) }

    static func allocate(capacity count: Int) -> UnsafeMutablePointer<Pointee> {
        let byteCount: Int = count * _stride(of: Pointee.self)
        return UnsafeMutablePointer<Pointee>(
            _address: _allocateBytes(byteCount, alignment: _alignment(of: Pointee.self)))
    }

    @_transparent var pointee: Pointee {
        get { _load(_address) }
        nonmutating _address { return self }
    }

    @_transparent subscript(i: Int) -> Pointee {
        get { _load(_offset(_address, by: i, of: Pointee.self)) }
        nonmutating _address { return advanced(by: i) }
    }

    @_transparent func initialize(to value: Pointee) { _initialize(_address, value) }
    @_transparent func move() -> Pointee { return _take(_address) }

    func initialize(repeating repeatedValue: Pointee, count: Int) {
        for i in 0..<count { advanced(by: i).initialize(to: repeatedValue) }
    }

    func initialize(from source: UnsafePointer<Pointee>, count: Int) {
        for i in 0..<count { advanced(by: i).initialize(to: source[i]) }
    }

    func moveInitialize(from source: UnsafeMutablePointer<Pointee>, count: Int) {
        _check(count >= 0, "UnsafeMutablePointer.moveInitialize with negative count")
        _copyBytes(to: _address, from: source._address, count: count * _stride(of: Pointee.self))
    }

    func update(repeating repeatedValue: Pointee, count: Int) {
        for i in 0..<count { self[i] = repeatedValue }
    }

    /// The two ranges may overlap.
    func update(from source: UnsafePointer<Pointee>, count: Int) {
        if _isTrivial(Pointee.self) {
            moveInitialize(from: UnsafeMutablePointer<Pointee>(mutating: source), count: count)
        } else if _address < source._address {
            for i in 0..<count { self[i] = source[i] }
        } else {
            for i in 0..<count { self[count - 1 - i] = source[count - 1 - i] }
        }
    }

    func moveUpdate(from source: UnsafeMutablePointer<Pointee>, count: Int) {
        deinitialize(count: count)
        moveInitialize(from: source, count: count)
    }

    func assign(repeating repeatedValue: Pointee, count: Int) { update(repeating: repeatedValue, count: count) }
    func assign(from source: UnsafePointer<Pointee>, count: Int) { update(from: source, count: count) }
    func moveAssign(from source: UnsafeMutablePointer<Pointee>, count: Int) { moveUpdate(from: source, count: count) }

    @discardableResult func deinitialize(count: Int) -> UnsafeMutableRawPointer {
        if !_isTrivial(Pointee.self) {
            for i in 0..<count { _ = advanced(by: i).move() }
        }
        return UnsafeMutableRawPointer(_address: _address)
    }

    func withMemoryRebound<T, Result>(
        to type: T.Type, capacity count: Int, _ body: (UnsafeMutablePointer<T>) throws -> Result
    ) rethrows -> Result {
        try body(UnsafeMutablePointer<T>(_address: _address))
    }
}

func withUnsafeMutablePointer<T, Result>(
    to value: inout T, _ body: (UnsafeMutablePointer<T>) throws -> Result
) rethrows -> Result {
    try body(UnsafeMutablePointer<T>(_address: _addressOf(&value)))
}

func withUnsafePointer<T, Result>(to value: inout T, _ body: (UnsafePointer<T>) throws -> Result) rethrows -> Result {
    try body(UnsafePointer<T>(_address: _addressOf(&value)))
}

func withUnsafePointer<T, Result>(to value: T, _ body: (UnsafePointer<T>) throws -> Result) rethrows -> Result {
    var copy: T = value
    return try withUnsafePointer(to: &copy, body)
}

/// A reference that is not counted.
struct Unmanaged<Instance: AnyObject> {
    let _address: _Address

    static func passUnretained(_ value: Instance) -> Unmanaged<Instance> {
        _observeCount(of: Instance.self)
        return Unmanaged<Instance>(_address: _bits(value))
    }

    static func passRetained(_ value: Instance) -> Unmanaged<Instance> {
        defer { _keepAlive(value) }
        return passUnretained(value).retain()
    }

    static func fromOpaque(_ value: UnsafeRawPointer) -> Unmanaged<Instance> {
        Unmanaged<Instance>(_address: value._address)
    }

    func toOpaque() -> UnsafeMutableRawPointer { UnsafeMutableRawPointer(_address: _address) }
    func takeUnretainedValue() -> Instance { _bits(_address) }

    /// Reads the word as a reference whose count is already paid for.
    func takeRetainedValue() -> Instance {
        var word: _Address = _address
        return _take(_addressOf(&word))
    }

    /// Leaves a counted reference in a word that is never released.
    func retain() -> Unmanaged<Instance> {
        var word: _Address = _address
        _initialize(_addressOf(&word), takeUnretainedValue())
        return self
    }

    func release() { _ = takeRetainedValue() }
}
