// Pointers to bytes of no type.

protocol _RawPointer: _Pointer where Pointee == UInt8 {}

extension _RawPointer {
    func load<T>(fromByteOffset offset: Int = 0, as type: T.Type) -> T {
        let address: _Address = _address._advanced(bytes: offset)
        _check((_bits(address) as Int) & (_alignment(of: T.self) - 1) == 0, "load from misaligned raw pointer")
        return _load(address)
    }

    func loadUnaligned<T>(fromByteOffset offset: Int = 0, as type: T.Type) -> T {
        _check(_isTrivial(T.self), "loadUnaligned only supports loading BitwiseCopyable types.")
        var value: T = _zero()
        _copyBytes(to: _addressOf(&value), from: _address._advanced(bytes: offset), count: _size(of: T.self))
        return value
    }

    func alignedUp<T>(for type: T.Type) -> Self { alignedUp(toMultipleOf: _alignment(of: T.self)) }
    func alignedDown<T>(for type: T.Type) -> Self { alignedDown(toMultipleOf: _alignment(of: T.self)) }
    func alignedUp(toMultipleOf alignment: Int) -> Self {
        advanced(by: alignment - 1).alignedDown(toMultipleOf: alignment)
    }
    func alignedDown(toMultipleOf alignment: Int) -> Self {
        advanced(by: -((_bits(_address) as Int) & (alignment - 1)))
    }
}

struct UnsafeRawPointer: _RawPointer {
    typealias Pointee = UInt8
    typealias Stride = Int

    let _address: _Address
}

extension UnsafeRawPointer {
    init<P: _Pointer>(_ other: P) { self.init(_address: other._address) }
    init?<P: _Pointer>(_ other: P?) { self.init(_nonNull: _addressOrNull(other)) }
    /// For an array or a variable that is given as a pointer.
    init(_ other: UnsafeRawPointer) { self = other }

    func assumingMemoryBound<T>(to type: T.Type) -> UnsafePointer<T> { UnsafePointer<T>(_address: _address) }

    @discardableResult func bindMemory<T>(to type: T.Type, capacity count: Int) -> UnsafePointer<T> {
        assumingMemoryBound(to: type)
    }

    func withMemoryRebound<T, R>(to type: T.Type, capacity: Int, _ body: (UnsafePointer<T>) throws -> R) rethrows -> R {
        try body(assumingMemoryBound(to: type))
    }
}

struct UnsafeMutableRawPointer: _RawPointer {
    typealias Pointee = UInt8
    typealias Stride = Int

    let _address: _Address
}

extension UnsafeMutableRawPointer {
    init(_ other: UnsafeMutableRawPointer) { self = other }
    init?(_ other: UnsafeMutableRawPointer?) { self.init(_nonNull: _addressOrNull(other)) }
    init<T>(_ other: UnsafeMutablePointer<T>) { self.init(_address: other._address) }
    init?<T>(_ other: UnsafeMutablePointer<T>?) { self.init(_nonNull: _addressOrNull(other)) }
    init(mutating other: UnsafeRawPointer) { self.init(_address: other._address) }
    init?(mutating other: UnsafeRawPointer?) { self.init(_nonNull: _addressOrNull(other)) }

    static func allocate(byteCount: Int, alignment: Int) -> UnsafeMutableRawPointer {
        UnsafeMutableRawPointer(_address: _allocateBytes(byteCount, alignment: alignment))
    }

    func assumingMemoryBound<T>(to type: T.Type) -> UnsafeMutablePointer<T> {
        UnsafeMutablePointer<T>(_address: _address)
    }

    @discardableResult func bindMemory<T>(to type: T.Type, capacity count: Int) -> UnsafeMutablePointer<T> {
        assumingMemoryBound(to: type)
    }

    @discardableResult func initializeMemory<T>(as type: T.Type, to value: T) -> UnsafeMutablePointer<T> {
        initializeMemory(as: type, repeating: value, count: 1)
    }

    @discardableResult
    func initializeMemory<T>(as type: T.Type, repeating repeatedValue: T, count: Int) -> UnsafeMutablePointer<T> {
        assumingMemoryBound(to: type).initialize(repeating: repeatedValue, count: count)
        return assumingMemoryBound(to: type)
    }

    @discardableResult
    func initializeMemory<T>(as type: T.Type, from source: UnsafePointer<T>, count: Int) -> UnsafeMutablePointer<T> {
        assumingMemoryBound(to: type).initialize(from: source, count: count)
        return assumingMemoryBound(to: type)
    }

    @discardableResult func moveInitializeMemory<T>(
        as type: T.Type, from source: UnsafeMutablePointer<T>, count: Int
    ) -> UnsafeMutablePointer<T> {
        assumingMemoryBound(to: type).moveInitialize(from: source, count: count)
        return assumingMemoryBound(to: type)
    }

    func withMemoryRebound<T, R>(
        to type: T.Type, capacity: Int, _ body: (UnsafeMutablePointer<T>) throws -> R
    ) rethrows -> R {
        try body(assumingMemoryBound(to: type))
    }

    func storeBytes<T>(of value: T, toByteOffset offset: Int = 0, as type: T.Type) {
        var source: T = value
        _copyBytes(to: _address._advanced(bytes: offset), from: _addressOf(&source), count: _size(of: T.self))
    }

    func copyMemory(from source: UnsafeRawPointer, byteCount: Int) {
        _check(byteCount >= 0, "UnsafeMutableRawPointer.copyMemory with negative count")
        _copyBytes(to: _address, from: source._address, count: byteCount)
    }
}
