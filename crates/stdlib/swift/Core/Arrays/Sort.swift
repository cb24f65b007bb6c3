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

extension Array {
    mutating func sort(by areInIncreasingOrder: (Element, Element) throws -> Bool) rethrows {
        let count: Int = self.count
        if count < 2 { return }
        _makeUnique()
        // Its count stays zero: it only lends its places.
        let scratch: _Buffer<Element> = count > _longestInsertionSort ? _allocateBuffer(capacity: count / 2) : _emptyBuffer()
        try _mergeSort(_buffer, from: 0, to: count, scratch: scratch, by: areInIncreasingOrder)
    }
}

extension Array where Element: Comparable {
    mutating func sort() { sort(by: { (a: Element, b: Element) -> Bool in a < b }) }
}

@_transparent var _longestInsertionSort: Int { 12 }

func _mergeSort<T>(
    _ elements: _Buffer<T>, from start: Int, to end: Int, scratch: _Buffer<T>, by precedes: (T, T) throws -> Bool
) rethrows {
    if end &- start <= _longestInsertionSort { return try _insertionSort(elements, from: start, to: end, by: precedes) }
    let middle: Int = start &+ (end &- start) &>> 1
    try _mergeSort(elements, from: start, to: middle, scratch: scratch, by: precedes)
    try _mergeSort(elements, from: middle, to: end, scratch: scratch, by: precedes)
    // Halves that are already in order cost one comparison, so sorted input takes linear time.
    if try !precedes(_element(of: elements, at: middle), _element(of: elements, at: middle &- 1)) { return }

    let leftCount: Int = middle &- start
    _moveElements(from: elements, at: start, to: scratch, at: 0, count: leftCount)
    var left: Int = 0
    var right: Int = middle
    // The gap before `right` is always just the size of what is left in `scratch`.
    defer { _moveElements(from: scratch, at: left, to: elements, at: right &- (leftCount &- left), count: leftCount &- left) }
    while left < leftCount && right < end {
        let takesRight: Bool = try precedes(_element(of: elements, at: right), _element(of: scratch, at: left))
        // No branch, as it could not be predicted.
        let source: _Address = _select(takesRight, _address(of: elements, at: right), _address(of: scratch, at: left))
        _copyBytes(to: _address(of: elements, at: right &- (leftCount &- left)), from: source, count: _stride(of: T.self))
        let step: Int = _convert(takesRight)
        right &+= step
        left &+= 1 &- step
    }
}

func _insertionSort<T>(_ elements: _Buffer<T>, from start: Int, to end: Int, by precedes: (T, T) throws -> Bool) rethrows {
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
