// Sequence, and the algorithms that need only one pass.

protocol IteratorProtocol<Element> {
    associatedtype Element
    mutating func next() -> Element?
}

protocol Sequence<Element> {
    associatedtype Element
    associatedtype Iterator: IteratorProtocol where Iterator.Element == Element

    func makeIterator() -> Iterator
    var underestimatedCount: Int { get }
    func withContiguousStorageIfAvailable<R>(_ body: (UnsafeBufferPointer<Element>) throws -> R) rethrows -> R?
    func _makeArray() -> [Element]
    /// Nil unless the type has a quicker way than a scan, which generic code then gets too.
    func _containsWithoutScanning(_ element: Element) -> Bool?
}

extension Sequence where Self: IteratorProtocol {
    @_transparent func makeIterator() -> Self { self }
}

extension Sequence {
    @_transparent var underestimatedCount: Int { 0 }
    @_transparent func _containsWithoutScanning(_ element: Element) -> Bool? { .none }

    func withContiguousStorageIfAvailable<R>(_ body: (UnsafeBufferPointer<Element>) throws -> R) rethrows -> R? { nil }

    func _makeArray() -> [Element] {
        var result: _Collector<Element> = _startCollecting(capacity: underestimatedCount)
        if Self.self is any _ExactlyCounted.Type {
            for element in self { result = _collect(result, element, mayGrow: false) }
        } else {
            for element in self { result = _collect(result, element, mayGrow: true) }
        }
        return Array<Element>(_buffer: _finishCollecting(result))
    }
}

// MARK: Transforming

extension Sequence {
    func forEach(_ body: (Element) throws -> Void) rethrows {
        for element in self { try body(element) }
    }

    func map<T>(_ transform: (Element) throws -> T) rethrows -> [T] {
        var result: _Collector<T> = _startCollecting(capacity: underestimatedCount)
        if Self.self is any _ExactlyCounted.Type {
            for element in self { result = _collect(result, try transform(element), mayGrow: false) }
        } else {
            for element in self { result = _collect(result, try transform(element), mayGrow: true) }
        }
        return Array<T>(_buffer: _finishCollecting(result))
    }

    @_transparent func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> [Element] { try _filter(isIncluded) }

    func _filter(_ isIncluded: (Element) throws -> Bool) rethrows -> [Element] {
        var result: _Collector<Element> = _startCollecting(capacity: 0)
        for element in self {
            if try isIncluded(element) { result = _collect(result, element, mayGrow: true) }
        }
        return Array<Element>(_buffer: _finishCollecting(result))
    }

    func compactMap<T>(_ transform: (Element) throws -> T?) rethrows -> [T] {
        var result: _Collector<T> = _startCollecting(capacity: 0)
        for element in self {
            if let value = try transform(element) { result = _collect(result, value, mayGrow: true) }
        }
        return Array<T>(_buffer: _finishCollecting(result))
    }

    func flatMap<Segment: Sequence>(_ transform: (Element) throws -> Segment) rethrows -> [Segment.Element] {
        var result: _Collector<Segment.Element> = _startCollecting(capacity: 0)
        for element in self {
            for value in try transform(element) { result = _collect(result, value, mayGrow: true) }
        }
        return Array<Segment.Element>(_buffer: _finishCollecting(result))
    }

    @_disfavoredOverload func flatMap<T>(_ transform: (Element) throws -> T?) rethrows -> [T] {
        try compactMap(transform)
    }

    func reduce<Result>(
        _ initialResult: Result, _ nextPartialResult: (Result, Element) throws -> Result
    ) rethrows -> Result {
        var result: Result = initialResult
        for element in self { result = try nextPartialResult(result, element) }
        return result
    }

    func reduce<Result>(
        into initialResult: Result, _ updateAccumulatingResult: (inout Result, Element) throws -> Void
    ) rethrows -> Result {
        var result: Result = initialResult
        for element in self { try updateAccumulatingResult(&result, element) }
        return result
    }

    func reversed() -> [Element] {
        var result: [Element] = _makeArray()
        result.reverse()
        return result
    }
}

// MARK: Searching

extension Sequence {
    func first(where predicate: (Element) throws -> Bool) rethrows -> Element? {
        for element in self {
            if try predicate(element) { return .some(element) }
        }
        return .none
    }

    func contains(where predicate: (Element) throws -> Bool) rethrows -> Bool {
        for element in self {
            if try predicate(element) { return true }
        }
        return false
    }

    func allSatisfy(_ predicate: (Element) throws -> Bool) rethrows -> Bool {
        for element in self {
            if try !predicate(element) { return false }
        }
        return true
    }

    func count(where predicate: (Element) throws -> Bool) rethrows -> Int {
        var total: Int = 0
        for element in self {
            if try predicate(element) { total &+= 1 }
        }
        return total
    }

    func min(by areInIncreasingOrder: (Element, Element) throws -> Bool) rethrows -> Element? {
        var iterator: Iterator = makeIterator()
        guard var least = iterator.next() else { return .none }
        while let element = iterator.next() {
            if try areInIncreasingOrder(element, least) { least = element }
        }
        return .some(least)
    }

    func max(by areInIncreasingOrder: (Element, Element) throws -> Bool) rethrows -> Element? {
        try self.min(by: { (a: Element, b: Element) throws -> Bool in try areInIncreasingOrder(b, a) })
    }
}

extension Sequence where Element: Equatable {
    func contains(_ element: Element) -> Bool {
        if let answer = _containsWithoutScanning(element) { return answer }
        for candidate in self {
            if candidate == element { return true }
        }
        return false
    }
}

extension Sequence where Element: Comparable {
    func min() -> Element? { self.min(by: { (a: Element, b: Element) -> Bool in a < b }) }
    func max() -> Element? { self.min(by: { (a: Element, b: Element) -> Bool in b < a }) }
}

// MARK: Comparing

extension Sequence {
    func elementsEqual<Other: Sequence>(
        _ other: Other, by areEquivalent: (Element, Other.Element) throws -> Bool
    ) rethrows -> Bool {
        var others: Other.Iterator = other.makeIterator()
        for element in self {
            guard let counterpart = others.next(), try areEquivalent(element, counterpart) else { return false }
        }
        return others.next() == nil
    }

    func starts<Prefix: Sequence>(
        with possiblePrefix: Prefix, by areEquivalent: (Element, Prefix.Element) throws -> Bool
    ) rethrows -> Bool {
        var wanted: Prefix.Iterator = possiblePrefix.makeIterator()
        for element in self {
            guard let counterpart = wanted.next() else { return true }
            if try !areEquivalent(element, counterpart) { return false }
        }
        return wanted.next() == nil
    }

    func lexicographicallyPrecedes<Other: Sequence>(
        _ other: Other, by areInIncreasingOrder: (Element, Element) throws -> Bool
    ) rethrows -> Bool where Other.Element == Element {
        var others: Other.Iterator = other.makeIterator()
        for element in self {
            guard let counterpart = others.next() else { return false }
            if try areInIncreasingOrder(element, counterpart) { return true }
            if try areInIncreasingOrder(counterpart, element) { return false }
        }
        return others.next() != nil
    }
}

extension Sequence where Element: Equatable {
    func elementsEqual<Other: Sequence>(_ other: Other) -> Bool where Other.Element == Element {
        elementsEqual(other, by: { (a: Element, b: Element) -> Bool in a == b })
    }

    func starts<Prefix: Sequence>(with possiblePrefix: Prefix) -> Bool where Prefix.Element == Element {
        starts(with: possiblePrefix, by: { (a: Element, b: Element) -> Bool in a == b })
    }
}

extension Sequence where Element: Comparable {
    func lexicographicallyPrecedes<Other: Sequence>(_ other: Other) -> Bool where Other.Element == Element {
        lexicographicallyPrecedes(other, by: { (a: Element, b: Element) -> Bool in a < b })
    }
}

// MARK: Parts

extension Sequence {
    func dropFirst(_ k: Int = 1) -> DropFirstSequence<Self> { DropFirstSequence<Self>(self, dropping: k) }
    func prefix(_ maxLength: Int) -> PrefixSequence<Self> { PrefixSequence<Self>(self, maxLength: maxLength) }

    func dropLast(_ k: Int = 1) -> [Element] {
        let kept: ArraySlice<Element> = _makeArray().dropLast(k)
        return kept._makeArray()
    }

    func suffix(_ maxLength: Int) -> [Element] {
        _check(maxLength >= 0, "Can't take a suffix of negative length from a sequence")
        var window: [Element] = Array<Element>()
        for element in self {
            window.append(element)
            if window.count / 2 > maxLength { window.removeFirst(window.count - maxLength) }
        }
        window.removeFirst(Swift.max(window.count - maxLength, 0))
        return window
    }

    func drop(while predicate: (Element) throws -> Bool) rethrows -> DropWhileSequence<Self> {
        var iterator: Iterator = makeIterator()
        var first: Element? = iterator.next()
        while let element = first, try predicate(element) { first = iterator.next() }
        return DropWhileSequence<Self>(_iterator: iterator, _nextElement: first)
    }

    func prefix(while predicate: (Element) throws -> Bool) rethrows -> [Element] {
        var result: [Element] = Array<Element>()
        for element in self {
            if try !predicate(element) { break }
            result.append(element)
        }
        return result
    }

    func split(
        maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true,
        whereSeparator isSeparator: (Element) throws -> Bool
    ) rethrows -> [ArraySlice<Element>] {
        try _makeArray()._split(maxSplits, omittingEmptySubsequences, isSeparator)
    }
}

extension Sequence where Element: Equatable {
    func split(
        separator: Element, maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true
    ) -> [ArraySlice<Element>] {
        _makeArray()._split(maxSplits, omittingEmptySubsequences) { (element: Element) -> Bool in element == separator }
    }
}
