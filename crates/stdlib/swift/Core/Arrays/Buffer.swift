// Copying and moving the elements of buffers. Values hold no pointers into themselves, so a move is a copy of bytes.

/// The capacity to grow to when `needed` elements do not fit.
@_transparent func _grownCapacity(_ capacity: Int, needed: Int) -> Int {
    let doubled: Int = capacity < 2 ? 4 : capacity &* 2
    return doubled < needed ? needed : doubled
}

/// A new buffer with the same elements and room for `needed` or more. They are moved out of a unique buffer.
@_cold func _reallocate<T>(_ old: _Buffer<T>, isUnique: Bool, needed: Int) -> _Buffer<T> {
    let count: Int = _count(of: old)
    // Only appending earns spare room: a copy that is made to change an element gets none.
    let new: _Buffer<T> = _allocateBuffer(capacity: needed > count ? _grownCapacity(count, needed: needed) : count)
    if _isTrivial(T.self) || isUnique {
        _moveElements(from: old, at: 0, to: new, at: 0, count: count)
        if isUnique { _setCount(of: old, to: 0) }
    } else {
        _copyElements(from: old, at: 0, to: new, at: 0, count: count)
    }
    _setCount(of: new, to: count)
    return new
}

/// The places left behind hold garbage. The ranges may overlap.
@_transparent func _moveElements<T>(from source: _Buffer<T>, at start: Int, to target: _Buffer<T>, at place: Int, count: Int) {
    _copyBytes(to: _address(of: target, at: place), from: _address(of: source, at: start), count: count &* _stride(of: T.self))
    _keepAlive(source)
    _keepAlive(target)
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
