// `stride(from:to:by:)` and `stride(from:through:by:)`.

/// The walk that both kinds of stride share. For the machine's integers it is a counted loop, which cannot overflow.
struct _Strider<Element: Strideable> {
    let _start: Element
    let _end: Element
    let _stride: Element.Stride
    var _current: Element
    /// For the machine's integers, how many values are left; for other types, how many have been given.
    var _rounds: UInt

    @_transparent init(_from start: Element, to end: Element, by stride: Element.Stride, includingEnd: Bool) {
        _start = start
        _end = end
        _stride = stride
        _current = start
        _rounds = _strideCount(start, end, stride, includingEnd: includingEnd)
    }

    @_transparent mutating func _next(includingEnd: Bool) -> Element? {
        let current: Element = _current
        if _isPrimitiveInteger(Element.self) {
            if _rounds == 0 { return nil }
            _rounds = _rounds._uncheckedSubtracting(1)
            _current = _convert((_convert(current) as Int) &+ _same(_stride))
        } else {
            if current._isPast(_end, ascending: _stride > 0, includingEnd: includingEnd) { return nil }
            _rounds &+= 1
            _current = Element._step(after: current, count: _convert(_rounds), from: _start, by: _stride)
        }
        return current
    }
}

extension Strideable {
    @_transparent func _isPast(_ end: Self, ascending: Bool, includingEnd: Bool) -> Bool {
        if includingEnd { return ascending ? self > end : self < end }
        return ascending ? self >= end : self <= end
    }
}

/// For the machine's integers; zero for other types, which cannot be counted beforehand.
@_transparent func _strideCount<T: Strideable>(_ start: T, _ end: T, _ stride: T.Stride, includingEnd: Bool) -> UInt {
    if _isPrimitiveInteger(T.self) {
        let step: Int = _same(stride)
        if start._isPast(end, ascending: step > 0, includingEnd: includingEnd) { return 0 }
        let (first, last): (UInt, UInt) = (_convert(start), _convert(end))
        let distance: UInt = step > 0 ? last &- first : first &- last
        let steps: UInt = (includingEnd ? distance : distance &- 1) / step.magnitude
        return steps == UInt.max ? steps : steps &+ 1
    } else {
        return 0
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
        Iterator(_strider: _Strider<Element>(_from: _start, to: _end, by: _stride, includingEnd: false))
    }

    var underestimatedCount: Int { Int(clamping: _strideCount(_start, _end, _stride, includingEnd: false)) }
}

struct StrideThrough<Element: Strideable>: Sequence {
    typealias Iterator = StrideThroughIterator<Element>

    let _start: Element
    let _end: Element
    let _stride: Element.Stride

    @_transparent func makeIterator() -> StrideThroughIterator<Element> {
        Iterator(_strider: _Strider<Element>(_from: _start, to: _end, by: _stride, includingEnd: true))
    }

    var underestimatedCount: Int { Int(clamping: _strideCount(_start, _end, _stride, includingEnd: true)) }
}

@_transparent func stride<T: Strideable>(from start: T, to end: T, by stride: T.Stride) -> StrideTo<T> {
    _check(stride != 0, "Stride size must not be zero")
    return StrideTo<T>(_start: start, _end: end, _stride: stride)
}

@_transparent func stride<T: Strideable>(from start: T, through end: T, by stride: T.Stride) -> StrideThrough<T> {
    _check(stride != 0, "Stride size must not be zero")
    return StrideThrough<T>(_start: start, _end: end, _stride: stride)
}
