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
        // Its count stays zero: it only lends its places.
        let scratch: _Buffer<Element> =
            count > _longestRun ? _allocateBuffer(capacity: (count &+ 1) / 2) : _emptyBuffer()
        let (elements, start): (_Buffer<Element>, Int) = _storage
        try _mergeSort(elements, from: start, to: start &+ count, scratch: scratch, by: areInIncreasingOrder)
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

func _mergeSort<T>(
    _ elements: _Buffer<T>, from start: Int, to end: Int, scratch: _Buffer<T>, by precedes: (T, T) throws -> Bool
) rethrows {
    let count: Int = end &- start
    if count <= _longestRun { return try _insertionSort(elements, from: start, to: end, by: precedes) }
    let middle: Int = start &+ count &>> 1
    try _mergeSort(elements, from: start, to: middle, scratch: scratch, by: precedes)
    try _mergeSort(elements, from: middle, to: end, scratch: scratch, by: precedes)
    // Halves that are already in order cost one comparison, so sorted input takes linear time.
    if try !precedes(_element(of: elements, at: middle), _element(of: elements, at: middle &- 1)) { return }
    if try count > _capacity(of: scratch) || !_mergeFromBothEnds(elements, start, middle, end, scratch, precedes) {
        try _mergeFromFront(elements, start, middle, end, scratch, precedes)
    }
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

/// Needs room for the left half only.
func _mergeFromFront<T>(
    _ elements: _Buffer<T>, _ start: Int, _ middle: Int, _ end: Int, _ scratch: _Buffer<T>,
    _ precedes: (T, T) throws -> Bool
) rethrows {
    let leftCount: Int = middle &- start
    _moveElements(from: elements, at: start, to: scratch, at: 0, count: leftCount)
    var left: Int = 0
    var right: Int = middle
    var gap: Int = start
    // The gap is always just the size of what is still in `scratch`.
    defer { _moveElements(from: scratch, at: left, to: elements, at: gap, count: leftCount &- left) }
    while left < leftCount && right < end {
        let takesRight: Bool = try precedes(_element(of: elements, at: right), _element(of: scratch, at: left))
        let source: _Address = _select(takesRight, _address(of: elements, at: right), _address(of: scratch, at: left))
        _copyBytes(to: _address(of: elements, at: gap), from: source, count: _stride(of: T.self))
        right &+= _convert(takesRight)
        left &+= 1 &- _convert(takesRight)
        gap &+= 1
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
