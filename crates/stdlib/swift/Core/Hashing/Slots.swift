// The index of a hash table. The elements themselves lie side by side in an array, so this part is the same code for
// every type of element.

/// Open addressing over groups of eight slots. A group is a word of tags, which is searched all at once, then a word
/// with the lowest byte of each element's position, and a word for each further byte that the table's size calls for.
/// A tag is zero for an empty slot, 0x40 for a vacated one that searches must go past, and otherwise 0x80 plus the top
/// seven bits of a hash.
///
/// A group is known by the place of its first word, and a slot by that of its tag, in bytes. The buffer has a header
/// and then a power of two of groups; its count is how many more slots may be filled. The smallest tables have none.
struct _Slots {
    var _words: _Buffer<Int>

    @_transparent init() { _words = _emptyBuffer() }

    init(capacity: Int) {
        _check(capacity <= 0xC000_0000, "Too many elements for a Set or Dictionary")
        let scale: Int = 64 &- ((capacity &- 1) / 6).leadingZeroBitCount
        let width: Int = (scale &+ 10) &>> 3
        _words = _allocateBuffer(capacity: 1 &+ (width &+ 1) &<< scale)
        _write(_hashSeed &<< 9 | _convert(width &<< 6 | scale), at: 0)
        _clear()
    }

    @_transparent var _exists: Bool { _capacity(of: _words) != 0 }
    /// The header. It is random but for its low bits: six for the logarithm of `_groupCount`, then three for `_width`.
    @_transparent var _seed: UInt64 { _word(at: 0) }
    @_transparent var _groupCount: Int { _convert(1 &<< _seed) }
    /// The bytes in a position, and so the words of positions in a group.
    @_transparent var _width: Int { _convert(_seed &>> 6 & 7) }
    @_transparent var _room: Int { _count(of: _words) }

    /// For the positions. Tags are only ever read and written as words.
    @_transparent var _bytes: _Buffer<Int8> { _bits(_words) }
    @_transparent func _word(at place: Int) -> UInt64 { _convert(_element(of: _words, at: place)) }
    @_transparent func _write(_ word: UInt64, at place: Int) {
        _initializeElement(of: _words, at: place, _convert(word))
    }
}

// MARK: Searching

/// Some of the slots of a group, as the top bit of each one's byte.
struct _Lanes {
    var _bits: UInt64

    @_transparent init(_topBitsOf word: UInt64) { _bits = word & 0x8080_8080_8080_8080 }

    @_transparent var _isEmpty: Bool { _bits == 0 }
    @_transparent func _first(in group: Int) -> Int { group &<< 3 | _convert(_bits._trailingZeros() &>> 3) }
    @_transparent mutating func _removeFirst() { _bits &= _bits &- 1 }
}

extension _Slots {
    @_transparent static func _tag(of hash: UInt64) -> UInt64 { hash &>> 57 | 0x80 }

    /// The group where the search for a hash starts.
    @_transparent func _home(of hash: UInt64) -> Int { 1 &+ (_convert(hash) & (_groupCount &- 1)) &* (_width &+ 1) }

    @_transparent func _group(after group: Int) -> Int {
        let next: Int = group &+ _width &+ 1
        return _select(next == _capacity(of: _words), 1, next)
    }

    /// The slots with the hash's tag, and rarely another that is in use.
    @_transparent func _candidates(in group: Int, for hash: UInt64) -> _Lanes {
        let differences: UInt64 = _word(at: group) ^ (_Slots._tag(of: hash) &* 0x0101_0101_0101_0101)
        return _Lanes(_topBitsOf: (differences &- 0x0101_0101_0101_0101) & ~differences)
    }

    /// Whether the group has an empty slot, and so has never pushed an element on to the next.
    @_transparent func _endsSearch(_ group: Int) -> Bool {
        let tags: UInt64 = _word(at: group)
        return !_Lanes(_topBitsOf: ~(tags | tags &<< 1))._isEmpty
    }

    @_transparent func _byte(at place: Int) -> Int { _convert(_element(of: _bytes, at: place)) & 0xFF }

    func _position(at slot: Int) -> Int {
        let low: Int = _byte(at: slot &+ 8)
        if _width == 1 { return low }
        let middle: Int = _byte(at: slot &+ 16) &<< 8
        if _width == 2 { return low | middle }
        let high: Int = _byte(at: slot &+ 24) &<< 16
        return low | middle | high | (_width == 3 ? 0 : _byte(at: slot &+ 32) &<< 24)
    }

    /// The group where a search for the hash ends.
    @_transparent func _lastGroup(for hash: UInt64) -> Int {
        var group: Int = _home(of: hash)
        while !_endsSearch(group) { group = _group(after: group) }
        return group
    }

    /// The slot of the element at a position.
    func _slot(of position: Int, hash: UInt64) -> Int {
        var group: Int = _home(of: hash)
        var lanes: _Lanes = _candidates(in: group, for: hash)
        while true {
            while !lanes._isEmpty {
                if _position(at: lanes._first(in: group)) == position { return lanes._first(in: group) }
                lanes._removeFirst()
            }
            // Every slot in use is tried from here on, so that an element whose hash has changed is found too.
            group = _group(after: group)
            lanes = _Lanes(_topBitsOf: _word(at: group))
        }
    }
}

// MARK: Changing

extension _Slots {
    @_transparent mutating func _makeUnique() {
        if !_isUnique(&_words) { self = _copy() }
    }

    @_cold func _copy() -> _Slots {
        var copy: _Slots = _Slots()
        copy._words = _copyOfBuffer(_words, from: 0, count: _capacity(of: _words), capacity: _capacity(of: _words))
        _setCount(of: copy._words, to: _room)
        return copy
    }

    func _clear() {
        _fillBytes(_address(of: _words, at: 1), 0, (_capacity(of: _words) &- 1) &* 8)
        _setCount(of: _words, to: _groupCount &* 6)
    }

    /// Vacated slots come back only when the index is made again, so a full one is left room enough to pay for that.
    func _leaveRoom() {
        if _room < _groupCount { _setCount(of: _words, to: _groupCount) }
    }

    func _setPosition(_ position: Int, at slot: Int) {
        let width: Int = _width
        _initializeElement(of: _bytes, at: slot &+ 8, _convert(position))
        if width == 1 { return }
        _initializeElement(of: _bytes, at: slot &+ 16, _convert(position &>> 8))
        if width == 2 { return }
        _initializeElement(of: _bytes, at: slot &+ 24, _convert(position &>> 16))
        if width == 4 { _initializeElement(of: _bytes, at: slot &+ 32, _convert(position &>> 24)) }
    }

    /// The group is where the search for the hash ends, so it has an empty slot and no vacated one.
    func _insert(_ position: Int, hash: UInt64, in group: Int) {
        let tags: UInt64 = _word(at: group)
        let slot: Int = _Lanes(_topBitsOf: ~tags)._first(in: group)
        _setCount(of: _words, to: _room &- 1)
        _setPosition(position, at: slot)
        _write(tags | _Slots._tag(of: hash) &<< (_convert(slot &<< 3) as UInt64), at: group)
    }

    func _erase(_ slot: Int) {
        let group: Int = slot &>> 3
        let shift: UInt64 = _convert(slot &<< 3)
        let isPassed: Bool = !_endsSearch(group)
        _write(_word(at: group) & ~(0xFF &<< shift) | _select(isPassed, 0x40, 0) &<< shift, at: group)
        _setCount(of: _words, to: _room &+ _convert(!isPassed))
    }
}
