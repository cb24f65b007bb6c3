// An object that owns a header and room for elements, for programs that write their own containers.

class ManagedBuffer<Header, Element> {
    final let capacity: Int
    /// The elements follow it.
    final let _header: UnsafeMutablePointer<Header>
    final var _hasHeader: Bool = false

    required init(_capacity capacity: Int) {
        _check(capacity >= 0, "ManagedBuffer must have non-negative capacity")
        self.capacity = capacity
        let byteCount: Int = ManagedBuffer._elementsOffset + capacity * _stride(of: Element.self)
        _header = UnsafeMutablePointer<Header>(_address: _allocateBytes(byteCount, alignment: 16))
    }

    /// The elements are the subclass's to deinitialize.
    deinit {
        if _hasHeader { _header.deinitialize(count: 1) }
        _header.deallocate()
    }

    final class func create(
        minimumCapacity: Int, makingHeaderWith factory: (ManagedBuffer<Header, Element>) throws -> Header
    ) rethrows -> ManagedBuffer<Header, Element> {
        let buffer: ManagedBuffer<Header, Element> = self.init(_capacity: minimumCapacity)
        buffer._header.initialize(to: try factory(buffer))
        buffer._hasHeader = true
        return buffer
    }

    static var _elementsOffset: Int { (_size(of: Header.self) + 15) & ~15 }

    final var header: Header {
        get { withUnsafeMutablePointerToHeader { (header: UnsafeMutablePointer<Header>) in header.pointee } }
        _address { return _header }
    }

    final func withUnsafeMutablePointers<R>(
        _ body: (UnsafeMutablePointer<Header>, UnsafeMutablePointer<Element>) throws -> R
    ) rethrows -> R {
        defer { _keepAlive(self) }
        let elements: _Address = _header._address._advanced(bytes: ManagedBuffer._elementsOffset)
        return try body(_header, UnsafeMutablePointer<Element>(_address: elements))
    }

    final func withUnsafeMutablePointerToHeader<R>(_ body: (UnsafeMutablePointer<Header>) throws -> R) rethrows -> R {
        try withUnsafeMutablePointers { (header, _) throws -> R in try body(header) }
    }

    final func withUnsafeMutablePointerToElements<R>(
        _ body: (UnsafeMutablePointer<Element>) throws -> R
    ) rethrows -> R {
        try withUnsafeMutablePointers { (_, elements) throws -> R in try body(elements) }
    }
}
