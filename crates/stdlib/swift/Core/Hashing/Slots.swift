// The index of a hash table. The elements themselves lie side by side in an array, so this part is the same code for
// every type of element, and growing or removing never hashes one again.

/// Open addressing with linear probing. A slot is zero, or has the top half of an element's hash over one more than
/// the element's position. The buffer holds the seed, then a power of two of slots.
struct _Slots {
    var _words: _Buffer<UInt64>

    @_transparent init() { _words = _emptyBuffer() }

    @_transparent var _size: Int { _count(of: _words) &- 1 }
    @_transparent var _seed: UInt64 { _element(of: _words, at: 0) }
    /// How many elements fit before probes grow long. It is negative until there are slots.
    @_transparent var _limit: Int { _size &>> 1 }

    @_transparent func _word(at slot: Int) -> UInt64 { _element(of: _words, at: slot &+ 1) }
    @_transparent func _write(_ word: UInt64, at slot: Int) { _initializeElement(of: _words, at: slot &+ 1, word) }
    @_transparent func _slot(after slot: Int) -> Int { (slot &+ 1) & (_size &- 1) }

    /// Where the search for a hash, or for a slot's word, starts. High bits choose it, so growing keeps the order.
    @_transparent func _home(of hash: UInt64) -> Int { _convert(((hash &>> 32) &* _convert(_size)) &>> 32) }

    @_transparent static func _word(hash: UInt64, position: Int) -> UInt64 {
        hash & 0xFFFF_FFFF_0000_0000 | _convert(position &+ 1)
    }

    @_transparent static func _position(in word: UInt64) -> Int { _convert(word & 0xFFFF_FFFF) &- 1 }

    @_transparent mutating func _makeUnique() {
        if !_isUnique(&_words) { _words = _unshared(_words) }
    }

    func _vacancy(for hash: UInt64) -> Int {
        var slot: Int = _home(of: hash)
        while _word(at: slot) != 0 { slot = _slot(after: slot) }
        return slot
    }

    /// A copy with room for at least so many elements.
    @_cold func _resized(toHold count: Int) -> _Slots {
        _check(count <= 0x4000_0000, "Too many elements for a Set or Dictionary")
        var size: Int = 8
        while size &>> 1 < count { size &*= 2 }
        var result: _Slots = _Slots()
        result._words = _allocateBuffer(capacity: size &+ 1)
        _setCount(of: result._words, to: size &+ 1)
        _initializeElement(of: result._words, at: 0, _hashSeed)
        result._clear()
        var slot: Int = 0
        while slot < _size {
            let word: UInt64 = _word(at: slot)
            if word != 0 { result._write(word, at: result._vacancy(for: word)) }
            slot &+= 1
        }
        return result
    }

    /// A small table grows fourfold, as moving its slots costs more than having spare ones.
    @_cold func _grown() -> _Slots { _resized(toHold: _size <= 1024 ? _size &* 2 : _size) }

    func _clear() {
        _fillBytes(_address(of: _words, at: 1), 0, _size &* 8)
        _keepAlive(_words)
    }

    /// The slot of the element at a position.
    func _slot(of position: Int, hash: UInt64) -> Int {
        var slot: Int = _home(of: hash)
        // An element whose hash has changed is found too, if late.
        while _Slots._position(in: _word(at: slot)) != position { slot = _slot(after: slot) }
        return slot
    }

    /// Empties a slot, and moves back the later ones that had been pushed past it.
    func _erase(_ slot: Int) {
        let mask: Int = _size &- 1
        var gap: Int = slot
        var next: Int = _slot(after: slot)
        while _word(at: next) != 0 {
            let word: UInt64 = _word(at: next)
            if (next &- _home(of: word)) & mask >= (next &- gap) & mask {
                _write(word, at: gap)
                gap = next
            }
            next = _slot(after: next)
        }
        _write(0, at: gap)
    }
}

/// The outcome of a search in a table.
struct _Probe {
    /// Of the element in its array, or -1.
    let _position: Int
    /// Where the search ended: the element's slot, or the one that it would get.
    let _slot: Int
    let _hash: UInt64
}

extension Array {
    /// Fills the place with the last element, in constant time.
    mutating func _swapRemove(at position: Int) -> Element {
        swapAt(position, count &- 1)
        return removeLast()
    }
}
