// `stride(from:to:by:)` and `stride(from:through:by:)`.

/// The walk that both kinds of stride share.
struct _Strider<Element: Strideable> {
    let _start: Element
    let _end: Element
    let _stride: Element.Stride
    var _current: Element?
    var _taken: Int

    @_transparent init(_from start: Element, to end: Element, by stride: Element.Stride) {
        _start = start
        _end = end
        _stride = stride
        _current = .some(start)
        _taken = 0
    }

    @_transparent mutating func _next(includingEnd: Bool) -> Element? {
        guard let current = _current else { return nil }
        if includingEnd {
            if _stride > 0 ? current > _end : current < _end { return nil }
        } else {
            if _stride > 0 ? current >= _end : current <= _end { return nil }
        }
        _taken &+= 1
        _current = Element._step(after: current, count: _taken, from: _start, by: _stride)
        return current
    }
}

struct StrideToIterator<Element: Strideable>: IteratorProtocol {
    var _strider: _Strider<Element>

    mutating func next() -> Element? { _strider._next(includingEnd: false) }
}

struct StrideThroughIterator<Element: Strideable>: IteratorProtocol {
    var _strider: _Strider<Element>

    mutating func next() -> Element? { _strider._next(includingEnd: true) }
}

struct StrideTo<Element: Strideable>: Sequence {
    typealias Iterator = StrideToIterator<Element>

    let _start: Element
    let _end: Element
    let _stride: Element.Stride

    @_transparent func makeIterator() -> StrideToIterator<Element> {
        StrideToIterator<Element>(_strider: _Strider<Element>(_from: _start, to: _end, by: _stride))
    }
}

struct StrideThrough<Element: Strideable>: Sequence {
    typealias Iterator = StrideThroughIterator<Element>

    let _start: Element
    let _end: Element
    let _stride: Element.Stride

    @_transparent func makeIterator() -> StrideThroughIterator<Element> {
        StrideThroughIterator<Element>(_strider: _Strider<Element>(_from: _start, to: _end, by: _stride))
    }
}

@_transparent func stride<T: Strideable>(from start: T, to end: T, by stride: T.Stride) -> StrideTo<T> {
    _check(stride != 0, "Stride size must not be zero")
    return StrideTo<T>(_start: start, _end: end, _stride: stride)
}

@_transparent func stride<T: Strideable>(from start: T, through end: T, by stride: T.Stride) -> StrideThrough<T> {
    _check(stride != 0, "Stride size must not be zero")
    return StrideThrough<T>(_start: start, _end: end, _stride: stride)
}
