// Random numbers. Given the same generator, each function draws the values that Swift's does.

protocol RandomNumberGenerator {
    mutating func next() -> UInt64
}

extension RandomNumberGenerator {
    @_disfavoredOverload mutating func next<T: FixedWidthInteger & UnsignedInteger>() -> T {
        var result: T = T(truncatingIfNeeded: next() as UInt64)
        var filled: Int = 64
        while filled < T.bitWidth {
            result |= T(truncatingIfNeeded: next() as UInt64) << filled
            filled += 64
        }
        return result
    }

    /// Lemire's method ("Fast Random Integer Generation in an Interval"), which seldom divides.
    mutating func next<T: FixedWidthInteger & UnsignedInteger>(upperBound: T) -> T {
        _check(upperBound != 0, "upperBound cannot be zero.")
        while true {
            let product: (high: T, low: T.Magnitude) = (next() as T).multipliedFullWidth(by: upperBound)
            let low: T = T(truncatingIfNeeded: product.low)
            if low >= upperBound || low >= (0 &- upperBound) % upperBound { return product.high }
        }
    }
}

@_extern("getrandom") func _getRandom(_ address: _Address, _ count: Int, _ flags: UInt32) -> Int

/// Fills up to 256 bytes from the kernel, which never cuts so small a request short.
func _fillWithEntropy(_ address: _Address, count: Int) {
    _check(_getRandom(address, count, 0) == count, "The system has no source of random numbers")
}

/// The kernel's generator, read many words at a time.
struct SystemRandomNumberGenerator: RandomNumberGenerator {
    static var _unread: _Buffer<UInt64> = _allocateBuffer(capacity: 32)

    init() {}

    mutating func next() -> UInt64 {
        let words: _Buffer<UInt64> = SystemRandomNumberGenerator._unread
        var count: Int = _count(of: words)
        if count == 0 {
            count = 32
            _fillWithEntropy(_address(of: words, at: 0), count: 256)
        }
        _setCount(of: words, to: count &- 1)
        return _element(of: words, at: count &- 1)
    }
}

extension Bool {
    static func random<T: RandomNumberGenerator>(using generator: inout T) -> Bool {
        (generator.next() as UInt64) & 0x2_0000 == 0
    }

    static func random() -> Bool {
        var generator = SystemRandomNumberGenerator()
        return random(using: &generator)
    }
}

extension FixedWidthInteger {
    static func random<T: RandomNumberGenerator>(in range: Range<Self>, using generator: inout T) -> Self {
        _check(!range.isEmpty, "Can't get random value with an empty range")
        return random(in: range.lowerBound...(range.upperBound - 1), using: &generator)
    }

    static func random<T: RandomNumberGenerator>(in range: ClosedRange<Self>, using generator: inout T) -> Self {
        let span: Magnitude = Magnitude(truncatingIfNeeded: range.upperBound &- range.lowerBound)
        if span == Magnitude.max { return Self(truncatingIfNeeded: generator.next() as Magnitude) }
        return range.lowerBound &+ Self(truncatingIfNeeded: generator.next(upperBound: span + 1))
    }

    static func random(in range: Range<Self>) -> Self {
        var generator = SystemRandomNumberGenerator()
        return random(in: range, using: &generator)
    }

    static func random(in range: ClosedRange<Self>) -> Self {
        var generator = SystemRandomNumberGenerator()
        return random(in: range, using: &generator)
    }
}

extension BinaryFloatingPoint where RawSignificand: FixedWidthInteger {
    /// How many evenly spaced values a draw chooses among.
    static var _randomSteps: RawSignificand { 1 << (significandBitCount + 1) }

    static func _interpolate(from low: Self, to high: Self, step: RawSignificand) -> Self {
        _check((high - low).isFinite, "There is no uniform distribution on an infinite range")
        return (high - low) * (Self(step) / Self(_randomSteps)) + low
    }

    static func random<T: RandomNumberGenerator>(in range: Range<Self>, using generator: inout T) -> Self {
        _check(!range.isEmpty, "Can't get random value with an empty range")
        while true {
            let step: RawSignificand = (generator.next() as RawSignificand) & (_randomSteps - 1)
            let value: Self = _interpolate(from: range.lowerBound, to: range.upperBound, step: step)
            if value != range.upperBound { return value }
        }
    }

    static func random<T: RandomNumberGenerator>(in range: ClosedRange<Self>, using generator: inout T) -> Self {
        let step: RawSignificand = generator.next(upperBound: _randomSteps + 1)
        if step == _randomSteps { return range.upperBound }
        return _interpolate(from: range.lowerBound, to: range.upperBound, step: step)
    }

    static func random(in range: Range<Self>) -> Self {
        var generator = SystemRandomNumberGenerator()
        return random(in: range, using: &generator)
    }

    static func random(in range: ClosedRange<Self>) -> Self {
        var generator = SystemRandomNumberGenerator()
        return random(in: range, using: &generator)
    }
}

extension Sequence {
    func shuffled<T: RandomNumberGenerator>(using generator: inout T) -> [Element] {
        var result: [Element] = _makeArray()
        result.shuffle(using: &generator)
        return result
    }

    func shuffled() -> [Element] {
        var generator = SystemRandomNumberGenerator()
        return shuffled(using: &generator)
    }
}

extension Collection {
    func randomElement<T: RandomNumberGenerator>(using generator: inout T) -> Element? {
        if isEmpty { return nil }
        return self[index(startIndex, offsetBy: Int.random(in: 0..<count, using: &generator))]
    }

    func randomElement() -> Element? {
        var generator = SystemRandomNumberGenerator()
        return randomElement(using: &generator)
    }
}

extension MutableCollection where Self: RandomAccessCollection {
    mutating func shuffle<T: RandomNumberGenerator>(using generator: inout T) {
        var position: Index = startIndex
        var remaining: Int = count
        while remaining > 1 {
            swapAt(position, index(position, offsetBy: Int.random(in: 0..<remaining, using: &generator)))
            formIndex(after: &position)
            remaining -= 1
        }
    }

    mutating func shuffle() {
        var generator = SystemRandomNumberGenerator()
        shuffle(using: &generator)
    }
}
