// Copying and moving the elements of buffers. Values hold no pointers into themselves, so a move is a copy of bytes.

@_extern("tcc_resize_buffer") func _resizeBuffer(_ variable: _Address, _ capacity: Int, _ location: _Address)
@_extern("tcc_close_gap") func _closeGap(_ variable: _Address, _ start: Int, _ count: Int, _ stride: Int)
@_extern("tcc_slide") func _slideBytes(to target: _Address, from source: _Address, count: Int)

/// Gives a buffer that is the variable's own, with room for `needed` elements and, unless `isExact`, for later ones. It
/// takes a variable since a unique buffer may move.
@_cold @_reallocates func _reallocate<T>(_ buffer: inout _Buffer<T>, needed: Int, isExact: Bool) {
    let count: Int = _count(of: buffer)
    let stride: Int = _stride(of: T.self)
    if _isUnique(&buffer) {
        let ample: Int = isExact ? count : _grownCapacity(count: count, stride: stride)
        _resizeBuffer(_addressOf(&buffer), needed < ample ? ample : needed, _location())
    } else {
        // A copy is often the last change, as in `path + [step]`, so only the first elements get room to spare.
        let ample: Int = count == 0 && !isExact ? _grownCapacity(count: 0, stride: stride) : count
        buffer = _copyOfBuffer(buffer, from: 0, count: count, capacity: needed < ample ? ample : needed)
    }
}

/// Doubles, in steps that never make a block larger than Swift's would be for as many elements.
@_transparent func _grownCapacity(count: Int, stride: Int) -> Int {
    if count == 0 { return stride <= 8 ? 24 / stride : stride <= 16 ? 2 : 1 }
    // A buffer that was made to fit gets back in step with the others, at a power of two.
    let power: Int = 1 &<< (64 &- (count &+ count / 8 &+ 8 / stride).leadingZeroBitCount)
    return min(count &* 2 &+ 8 / stride, power &- 8 / stride)
}

/// Goes through a temporary, so that the variable itself can stay in a register.
@_transparent func _makeRoom<T>(in buffer: inout _Buffer<T>, needed: Int, isExact: Bool = false) {
    var moved: _Buffer<T> = _move(&buffer)
    _reallocate(&moved, needed: needed, isExact: isExact)
    buffer = _move(&moved)
}

/// Closes a gap in a unique buffer. At the front of a long one that takes constant time, as it moves instead.
@_transparent func _closeGap<T>(in buffer: inout _Buffer<T>, at start: Int, count: Int) {
    var moved: _Buffer<T> = _move(&buffer)
    _closeGap(_addressOf(&moved), start, count, _stride(of: T.self))
    buffer = _move(&moved)
}

@_cold @_unshares func _unshared<T>(_ buffer: _Buffer<T>) -> _Buffer<T> {
    _copyOfBuffer(buffer, from: 0, count: _count(of: buffer), capacity: _count(of: buffer))
}

func _copyOfBuffer<T>(_ source: _Buffer<T>, from start: Int, count: Int, capacity: Int) -> _Buffer<T> {
    let buffer: _Buffer<T> = _allocateBuffer(capacity: capacity)
    _copyElements(from: source, at: start, to: buffer, at: 0, count: count)
    _setCount(of: buffer, to: count)
    return buffer
}

/// The places left behind hold garbage. The ranges may overlap.
@_transparent
func _moveElements<T>(from source: _Buffer<T>, at start: Int, to target: _Buffer<T>, at place: Int, count: Int) {
    let byteCount: Int = count &* _stride(of: T.self)
    _copyBytes(to: _address(of: target, at: place), from: _address(of: source, at: start), count: byteCount)
    _keepAlive(source)
    _keepAlive(target)
}

/// The same within one buffer, to open or close a gap.
@_transparent func _slideElements<T>(of buffer: _Buffer<T>, from start: Int, to place: Int, count: Int) {
    let byteCount: Int = count &* _stride(of: T.self)
    _slideBytes(to: _address(of: buffer, at: place), from: _address(of: buffer, at: start), count: byteCount)
    _keepAlive(buffer)
}

/// The places that are filled must hold nothing.
func _copyElements<T>(from source: _Buffer<T>, at start: Int, to target: _Buffer<T>, at place: Int, count: Int) {
    if _isTrivial(T.self) {
        _moveElements(from: source, at: start, to: target, at: place, count: count)
    } else {
        var offset: Int = 0
        while offset < count {
            _initializeElement(of: target, at: place &+ offset, _element(of: source, at: start &+ offset))
            offset &+= 1
        }
    }
}

/// Drops the elements in `start..<end`, whose places then hold nothing.
func _destroyElements<T>(of buffer: _Buffer<T>, from start: Int, to end: Int) {
    if !_isTrivial(T.self) {
        var position: Int = start
        while position < end {
            _ = _takeElement(of: buffer, at: position)
            position &+= 1
        }
    }
}

@_transparent func _swapElements<T>(of buffer: _Buffer<T>, _ i: Int, _ j: Int) {
    let first: T = _takeElement(of: buffer, at: i)
    _initializeElement(of: buffer, at: i, _takeElement(of: buffer, at: j))
    _initializeElement(of: buffer, at: j, first)
}

func _reverseElements<T>(of buffer: _Buffer<T>, from start: Int, to end: Int) {
    for offset in 0..<(end &- start) &>> 1 { _swapElements(of: buffer, start &+ offset, end &- 1 &- offset) }
}
