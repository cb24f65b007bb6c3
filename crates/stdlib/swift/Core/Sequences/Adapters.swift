// Sequences that are made from other sequences, or from a function.

struct EnumeratedSequence<Base: Sequence>: Sequence {
    typealias Element = (offset: Int, element: Base.Element)

    let _base: Base

    struct Iterator: IteratorProtocol, Sequence {
        typealias Element = (offset: Int, element: Base.Element)

        var _base: Base.Iterator
        var _nextOffset: Int

        mutating func next() -> (offset: Int, element: Base.Element)? {
            guard let element = _base.next() else { return nil }
            let offset: Int = _nextOffset
            _nextOffset = offset._uncheckedAdding(1)
            return (offset: offset, element: element)
        }
    }

    @_transparent func makeIterator() -> Iterator { Iterator(_base: _base.makeIterator(), _nextOffset: 0) }
    var underestimatedCount: Int { _base.underestimatedCount }
}

extension Sequence {
    @_transparent func enumerated() -> EnumeratedSequence<Self> { EnumeratedSequence<Self>(_base: self) }
}

struct Zip2Sequence<Sequence1: Sequence, Sequence2: Sequence>: Sequence {
    typealias Element = (Sequence1.Element, Sequence2.Element)

    let _sequence1: Sequence1
    let _sequence2: Sequence2

    struct Iterator: IteratorProtocol {
        typealias Element = (Sequence1.Element, Sequence2.Element)

        var _first: Sequence1.Iterator
        var _second: Sequence2.Iterator
        var _isDone: Bool

        mutating func next() -> (Sequence1.Element, Sequence2.Element)? {
            if !_isDone, let first = _first.next(), let second = _second.next() { return (first, second) }
            _isDone = true
            return nil
        }
    }

    func makeIterator() -> Iterator {
        Iterator(_first: _sequence1.makeIterator(), _second: _sequence2.makeIterator(), _isDone: false)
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

struct DropWhileSequence<Base: Sequence>: Sequence, IteratorProtocol {
    typealias Element = Base.Element
    typealias Iterator = DropWhileSequence<Base>

    var _first: Base.Element?
    var _rest: Base.Iterator

    mutating func next() -> Base.Element? {
        if let element = _first.take() { return .some(element) }
        return _rest.next()
    }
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
    var _isDone: Bool

    mutating func next() -> Element? {
        if _isDone { return .none }
        let element: Element? = _next(&_state)
        _isDone = element == nil
        return element
    }
}

typealias UnfoldFirstSequence<T> = UnfoldSequence<T, (T?, Bool)>

func sequence<T, State>(state: State, next: @escaping (inout State) -> T?) -> UnfoldSequence<T, State> {
    UnfoldSequence<T, State>(_state: state, _next: next, _isDone: false)
}

func sequence<T>(first: T, next: @escaping (T) -> T?) -> UnfoldSequence<T, (T?, Bool)> {
    let start: (T?, Bool) = (.some(first), true)
    return sequence(state: start) { (state: inout (T?, Bool)) -> T? in
        if !state.1, let previous = state.0 { state.0 = next(previous) }
        state.1 = false
        return state.0
    }
}
