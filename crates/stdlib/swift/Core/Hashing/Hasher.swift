// Hashing. Each word is mixed in by one wide multiplication whose halves are folded together, from a seed that is
// random for each process.

protocol Hashable: Equatable {
    var hashValue: Int { get }
    func hash(into hasher: inout Hasher)
}

extension Hashable {
    var hashValue: Int {
        var hasher: Hasher = Hasher()
        hash(into: &hasher)
        return hasher.finalize()
    }
}

let _hashSeed: UInt64 = _randomSeed()

func _randomSeed() -> UInt64 {
    var seed: UInt64 = 0
    _fillWithEntropy(_addressOf(&seed), count: 8)
    return seed
}

struct Hasher {
    var _state: UInt64

    init() { _state = _hashSeed }
    @_transparent init(_seed seed: UInt64) { _state = seed }

    @_transparent mutating func combine<H: Hashable>(_ value: H) { value.hash(into: &self) }
    mutating func combine(bytes: UnsafeRawBufferPointer) { _combine(bytes: bytes._start, count: bytes.count) }

    /// One more round, since a single one leaves keys in arithmetic progression in clusters.
    @_transparent func finalize() -> Int { _convert(Hasher._fold(_state, 0xD6E8_FEB8_6659_FD93)) }

    @_transparent static func _fold(_ a: UInt64, _ b: UInt64) -> UInt64 { (a &* b) ^ a._multipliedHigh(b) }

    @_transparent mutating func _combine(word: UInt64) { _state = Hasher._fold(_state ^ word, 0x9E37_79B9_7F4A_7C15) }

    mutating func _combine(bytes start: _Address, count: Int) {
        var offset: Int = 0
        while offset &+ 8 <= count {
            var word: UInt64 = 0
            _copyBytes(to: _addressOf(&word), from: start._advanced(bytes: offset), count: 8)
            _combine(word: word)
            offset &+= 8
        }
        var rest: UInt64 = _convert(count)
        while offset < count {
            rest = rest &<< 8 | _convert(_load(start._advanced(bytes: offset)) as UInt8)
            offset &+= 1
        }
        _combine(word: rest)
    }

    mutating func _combine<C: Collection>(elementsOf elements: C) where C.Element: Hashable {
        combine(elements.count)
        for element in elements { element.hash(into: &self) }
    }
}
