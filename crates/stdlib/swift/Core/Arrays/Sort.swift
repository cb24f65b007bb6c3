// A stable merge sort. Whatever the comparison does (contradict itself, or throw), every element is kept once.

extension Sequence {
    func sorted(by areInIncreasingOrder: (Element, Element) throws -> Bool) rethrows -> [Element] {
        var result: [Element] = _makeArray()
        try result.sort(by: areInIncreasingOrder)
        return result
    }
}

extension Sequence where Element: Comparable {
    func sorted() -> [Element] {
        var result: [Element] = _makeArray()
        result.sort()
        return result
    }
}

extension MutableCollection where Self: RandomAccessCollection {
    mutating func sort(by areInIncreasingOrder: (Element, Element) throws -> Bool) rethrows {
        let ordered: [Element] = try sorted(by: areInIncreasingOrder)
        _overwrite(startIndex..<endIndex, with: ordered)
    }
}

extension MutableCollection where Self: RandomAccessCollection, Element: Comparable {
    mutating func sort() {
        let ordered: [Element] = sorted()
        _overwrite(startIndex..<endIndex, with: ordered)
    }
}

extension _ContiguousElements {
    mutating func sort(by areInIncreasingOrder: (Element, Element) throws -> Bool) rethrows {
        let count: Int = self.count
        if count < 2 { return }
        _makeUnique()
        let (elements, start): (_Buffer<Element>, Int) = _storage
        let merging = _Merging<Element>(
            _scratch: count > _longestRun ? _allocateBuffer(capacity: (count &+ 1) / 2) : _emptyBuffer(),
            _isPredictable: try count >= 512 && _hasPeriod(_falls(of: elements, from: start, by: areInIncreasingOrder)))
        try _mergeSort(elements, from: start, to: start &+ count, merging, by: areInIncreasingOrder)
    }
}

@_extern("tcc_sort_integers") func _sortIntegers(_ start: _Address, _ count: Int)

extension _ContiguousElements where Element: Comparable {
    mutating func sort() {
        if _isSameType(Element.self, Int.self) {
            // Equal integers cannot be told apart, so they need no stable sort, nor any code of their own.
            _makeUnique()
            _sortIntegers(_firstAddress, count)
        } else {
            sort(by: { (a: Element, b: Element) -> Bool in a < b })
        }
    }
}

/// The most elements that are sorted by insertion.
@_transparent var _longestRun: Int { 12 }

struct _Merging<T> {
    /// Its count stays zero: it only lends its places.
    let _scratch: _Buffer<T>
    /// A merge that branches is the quicker if the processor can guess the comparisons, and much the slower if not.
    let _isPredictable: Bool
}

/// A bit for each of the first 64 steps from one element to the next, set where the step falls.
func _falls<T>(of elements: _Buffer<T>, from start: Int, by precedes: (T, T) throws -> Bool) rethrows -> UInt64 {
    var bits: UInt64 = 0
    for position in start..<start &+ 64 {
        let falls: Bool = try precedes(_element(of: elements, at: position &+ 1), _element(of: elements, at: position))
        bits = bits &<< 1 | _convert(falls)
    }
    return bits
}

/// Whether the bits nearly repeat after at most 16, as they do for ordered and cyclic data but hardly ever by chance.
@_pure @_extern("tcc_has_period") func _hasPeriod(_ bits: UInt64) -> Bool

func _mergeSort<T>(
    _ elements: _Buffer<T>, from start: Int, to end: Int, _ merging: _Merging<T>, by precedes: (T, T) throws -> Bool
) rethrows {
    let count: Int = end &- start
    if count <= _longestRun { return try _insertionSort(elements, from: start, to: end, by: precedes) }
    // What is already in order, or in reverse, is not sorted again.
    let half: Int = start &+ count &>> 1
    let runEnd: Int = try _orderLeadingRun(elements, from: start, to: end, by: precedes)
    if runEnd == end { return }
    if runEnd < half { try _mergeSort(elements, from: start, to: half, merging, by: precedes) }
    let middle: Int = max(runEnd, half)
    try _mergeSort(elements, from: middle, to: end, merging, by: precedes)
    if try !precedes(_element(of: elements, at: middle), _element(of: elements, at: middle &- 1)) { return }
    let scratch: _Buffer<T> = merging._scratch
    var mayUseBothEnds: Bool = !merging._isPredictable && middle == half && count <= _capacity(of: scratch)
    // Equal elements this far apart mean long streaks from one part, which the processor guesses.
    if mayUseBothEnds && count >= 64 {
        mayUseBothEnds = try precedes(_element(of: elements, at: half &- 24), _element(of: elements, at: half &- 12))
    }
    if try !mayUseBothEnds || !_mergeFromBothEnds(elements, start, middle, end, scratch, precedes) {
        try _mergeFromBack(elements, start, middle, end, scratch, precedes)
    }
}

/// Gives the end of the first run, and reverses it if it falls. Equal elements end such a run, to keep their order.
func _orderLeadingRun<T>(
    _ elements: _Buffer<T>, from start: Int, to end: Int, by precedes: (T, T) throws -> Bool
) rethrows -> Int {
    let falls: Bool = try precedes(_element(of: elements, at: start &+ 1), _element(of: elements, at: start))
    var next: Int = start &+ 2
    while next < end, try precedes(_element(of: elements, at: next), _element(of: elements, at: next &- 1)) == falls {
        next &+= 1
    }
    if falls { _reverseElements(of: elements, from: start, to: next) }
    return next
}

/// The processor overlaps the two ends, and has no branch to predict. The halves are of a size, so neither runs out.
/// Nothing is changed until the ends have met, which they fail to do only if the comparison is no order.
func _mergeFromBothEnds<T>(
    _ elements: _Buffer<T>, _ start: Int, _ middle: Int, _ end: Int, _ scratch: _Buffer<T>,
    _ precedes: (T, T) throws -> Bool
) rethrows -> Bool {
    let count: Int = end &- start
    var left: Int = start
    var right: Int = middle
    var lastLeft: Int = middle &- 1
    var lastRight: Int = end &- 1
    for step in 0..<count &>> 1 {
        let takesRight: Bool = try precedes(_element(of: elements, at: right), _element(of: elements, at: left))
        _moveElements(from: elements, at: _select(takesRight, right, left), to: scratch, at: step, count: 1)
        right &+= _convert(takesRight)
        left &+= 1 &- _convert(takesRight)

        let takesLeft: Bool = try precedes(_element(of: elements, at: lastRight), _element(of: elements, at: lastLeft))
        let place: Int = count &- 1 &- step
        _moveElements(from: elements, at: _select(takesLeft, lastLeft, lastRight), to: scratch, at: place, count: 1)
        lastLeft &-= _convert(takesLeft)
        lastRight &-= 1 &- _convert(takesLeft)
    }
    let leftOver: Int = lastLeft &+ 1 &- left
    if leftOver < 0 || leftOver > count & 1 { return false }
    if count & 1 != 0 {
        _moveElements(from: elements, at: leftOver == 1 ? left : right, to: scratch, at: count &>> 1, count: 1)
    }
    _moveElements(from: scratch, at: 0, to: elements, at: start, count: count)
    return true
}

/// Needs room for the right part only. Neither part may be empty.
func _mergeFromBack<T>(
    _ elements: _Buffer<T>, _ start: Int, _ middle: Int, _ end: Int, _ scratch: _Buffer<T>,
    _ precedes: (T, T) throws -> Bool
) rethrows {
    var lastLeft: Int = middle &- 1
    var lastRight: Int = end &- middle &- 1
    _moveElements(from: elements, at: middle, to: scratch, at: 0, count: lastRight &+ 1)
    // The gap after the left part is always just the size of what is still in `scratch`.
    defer { _moveElements(from: scratch, at: 0, to: elements, at: lastLeft &+ 1, count: lastRight &+ 1) }
    while true {
        let place: Int = lastLeft &+ lastRight &+ 1
        if try precedes(_element(of: scratch, at: lastRight), _element(of: elements, at: lastLeft)) {
            _moveElements(from: elements, at: lastLeft, to: elements, at: place, count: 1)
            lastLeft &-= 1
            if lastLeft < start { return }
        } else {
            _moveElements(from: scratch, at: lastRight, to: elements, at: place, count: 1)
            lastRight &-= 1
            if lastRight < 0 { return }
        }
    }
}

func _insertionSort<T>(
    _ elements: _Buffer<T>, from start: Int, to end: Int, by precedes: (T, T) throws -> Bool
) rethrows {
    var next: Int = start &+ 1
    while next < end {
        let element: T = _takeElement(of: elements, at: next)
        var gap: Int = next
        defer { _initializeElement(of: elements, at: gap, element) }
        while gap > start, try precedes(element, _element(of: elements, at: gap &- 1)) {
            _initializeElement(of: elements, at: gap, _takeElement(of: elements, at: gap &- 1))
            gap &-= 1
        }
        next &+= 1
    }
}
