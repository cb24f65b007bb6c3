// Sequences that are made from other sequences, or from a function. Printing one shows its stored properties, so
// those have the names that Swift shows.

struct EnumeratedSequence<Base: Sequence>: Sequence {
    typealias Element = (offset: Int, element: Base.Element)

    let _base: Base

    struct Iterator: IteratorProtocol, Sequence {
        typealias Element = (offset: Int, element: Base.Element)

        var _base: Base.Iterator
        var _count: Int

        mutating func next() -> (offset: Int, element: Base.Element)? {
            guard let element = _base.next() else { return nil }
            let offset: Int = _count
            _count = offset._uncheckedAdding(1)
            return (offset: offset, element: element)
        }
    }

    @_transparent func makeIterator() -> Iterator { Iterator(_base: _base.makeIterator(), _count: 0) }
    var underestimatedCount: Int { _base.underestimatedCount }
}

typealias EnumeratedIterator<Base: Sequence> = EnumeratedSequence<Base>.Iterator

extension Sequence {
    @_transparent func enumerated() -> EnumeratedSequence<Self> { EnumeratedSequence<Self>(_base: self) }
}

struct Zip2Sequence<Sequence1: Sequence, Sequence2: Sequence>: Sequence {
    typealias Element = (Sequence1.Element, Sequence2.Element)

    let _sequence1: Sequence1
    let _sequence2: Sequence2

    struct Iterator: IteratorProtocol {
        typealias Element = (Sequence1.Element, Sequence2.Element)

        var _baseStream1: Sequence1.Iterator
        var _baseStream2: Sequence2.Iterator
        var _reachedEnd: Bool

        mutating func next() -> (Sequence1.Element, Sequence2.Element)? {
            if !_reachedEnd, let a = _baseStream1.next(), let b = _baseStream2.next() { return (a, b) }
            _reachedEnd = true
            return nil
        }
    }

    func makeIterator() -> Iterator {
        Iterator(_baseStream1: _sequence1.makeIterator(), _baseStream2: _sequence2.makeIterator(), _reachedEnd: false)
    }

    var underestimatedCount: Int { Swift.min(_sequence1.underestimatedCount, _sequence2.underestimatedCount) }
}

@_transparent func zip<A: Sequence, B: Sequence>(_ sequence1: A, _ sequence2: B) -> Zip2Sequence<A, B> {
    Zip2Sequence<A, B>(_sequence1: sequence1, _sequence2: sequence2)
}

struct DropFirstSequence<Base: Sequence>: Sequence {
    typealias Element = Base.Element
    typealias Iterator = Base.Iterator

    let _base: Base
    let _limit: Int

    init(_ base: Base, dropping limit: Int) {
        _check(limit >= 0, "Can't drop a negative number of elements from a sequence")
        _base = base
        _limit = limit
    }

    func makeIterator() -> Base.Iterator {
        var iterator: Base.Iterator = _base.makeIterator()
        var dropped: Int = 0
        while dropped < _limit && iterator.next() != nil { dropped += 1 }
        return iterator
    }

    func dropFirst(_ k: Int) -> DropFirstSequence<Base> { DropFirstSequence<Base>(_base, dropping: _limit + k) }
}

struct PrefixSequence<Base: Sequence>: Sequence {
    typealias Element = Base.Element

    let _base: Base
    let _maxLength: Int

    init(_ base: Base, maxLength: Int) {
        _check(maxLength >= 0, "Can't take a prefix of negative length")
        _base = base
        _maxLength = maxLength
    }

    struct Iterator: IteratorProtocol {
        typealias Element = Base.Element

        var _base: Base.Iterator
        var _remaining: Int

        mutating func next() -> Base.Element? {
            if _remaining == 0 { return nil }
            _remaining &-= 1
            return _base.next()
        }
    }

    func makeIterator() -> Iterator { Iterator(_base: _base.makeIterator(), _remaining: _maxLength) }

    func prefix(_ maxLength: Int) -> PrefixSequence<Base> {
        PrefixSequence<Base>(_base, maxLength: Swift.min(maxLength, _maxLength))
    }
}

struct DropWhileSequence<Base: Sequence>: Sequence {
    typealias Element = Base.Element

    let _iterator: Base.Iterator
    let _nextElement: Base.Element?

    struct Iterator: IteratorProtocol {
        typealias Element = Base.Element

        var _iterator: Base.Iterator
        var _nextElement: Base.Element?

        mutating func next() -> Base.Element? {
            if let element = _nextElement.take() { return .some(element) }
            return _iterator.next()
        }
    }

    func makeIterator() -> Iterator { Iterator(_iterator: _iterator, _nextElement: _nextElement) }
}

struct IteratorSequence<Base: IteratorProtocol>: Sequence, IteratorProtocol {
    typealias Element = Base.Element
    typealias Iterator = IteratorSequence<Base>

    var _base: Base

    init(_ base: Base) { _base = base }
    mutating func next() -> Base.Element? { _base.next() }
}

// MARK: Unfolding

struct UnfoldSequence<Element, State>: Sequence, IteratorProtocol {
    typealias Iterator = UnfoldSequence<Element, State>

    var _state: State
    let _next: (inout State) -> Element?
    var _done: Bool

    mutating func next() -> Element? {
        if _done { return .none }
        let element: Element? = _next(&_state)
        _done = element == nil
        return element
    }
}

typealias UnfoldFirstSequence<T> = UnfoldSequence<T, (T?, Bool)>

func sequence<T, State>(state: State, next: @escaping (inout State) -> T?) -> UnfoldSequence<T, State> {
    UnfoldSequence<T, State>(_state: state, _next: next, _done: false)
}

func sequence<T>(first: T, next: @escaping (T) -> T?) -> UnfoldSequence<T, (T?, Bool)> {
    let start: (T?, Bool) = (.some(first), true)
    return sequence(state: start) { (state: inout (T?, Bool)) -> T? in
        if !state.1, let previous = state.0 { state.0 = next(previous) }
        state.1 = false
        return state.0
    }
}
