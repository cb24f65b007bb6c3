// How `map`, `filter` and their kin build an array. The optimizer knows the three steps by their attributes, and can
// replace them with the loop that reads the result.

/// Its buffer is its own or the empty one. The buffer's count is kept up only where a thrown error would need it.
struct _Collector<Element> {
    var _buffer: _Buffer<Element>
    var _filled: Int
    var _room: Int
}

/// Sequences that can be trusted to give exactly `underestimatedCount` elements.
protocol _ExactlyCounted {}

extension Array: _ExactlyCounted {}
extension ArraySlice: _ExactlyCounted {}
extension Repeated: _ExactlyCounted {}
extension ReversedCollection: _ExactlyCounted where Base: _ExactlyCounted {}
extension LazyMapSequence: _ExactlyCounted where Base: _ExactlyCounted {}
extension Range: _ExactlyCounted where Bound: _PrimitiveInteger {}
extension ClosedRange: _ExactlyCounted where Bound: _PrimitiveInteger {}

@_collects("start") func _startCollecting<T>(capacity: Int) -> _Collector<T> {
    let buffer: _Buffer<T> = capacity > 0 ? _allocateBuffer(capacity: capacity) : _emptyBuffer()
    return _Collector<T>(_buffer: buffer, _filled: 0, _room: capacity > 0 ? capacity : 0)
}

/// Without `mayGrow`, the caller promises that there is room.
@_collects("add") func _collect<T>(_ collector: _Collector<T>, _ element: T, mayGrow: Bool) -> _Collector<T> {
    var buffer: _Buffer<T> = collector._buffer
    var room: Int = collector._room
    let position: Int = collector._filled
    if mayGrow && position == room {
        if position > 0 { _setCount(of: buffer, to: position) }
        _makeRoom(in: &buffer, needed: position &+ 1)
        room = _capacity(of: buffer)
    }
    _initializeElement(of: buffer, at: position, element)
    let filled: Int = position._uncheckedAdding(1)
    if !_isTrivial(T.self) { _setCount(of: buffer, to: filled) }
    return _Collector<T>(_buffer: buffer, _filled: filled, _room: room)
}

@_collects("finish") func _finishCollecting<T>(_ collector: _Collector<T>) -> _Buffer<T> {
    if collector._filled > 0 { _setCount(of: collector._buffer, to: collector._filled) }
    return collector._buffer
}
