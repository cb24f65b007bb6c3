// Iterators and sequences whose types are hidden.

struct AnyIterator<Element>: IteratorProtocol, Sequence {
    typealias Iterator = AnyIterator<Element>

    let _next: () -> Element?

    init(_ body: @escaping () -> Element?) { _next = body }

    init<I: IteratorProtocol>(_ base: I) where I.Element == Element {
        var iterator: I = base
        _next = { () -> Element? in iterator.next() }
    }

    func next() -> Element? { _next() }
}

struct AnySequence<Element>: Sequence {
    typealias Iterator = AnyIterator<Element>

    let _makeIterator: () -> AnyIterator<Element>
    var _underestimate: () -> Int = { () -> Int in 0 }

    init<S: Sequence>(_ base: S) where S.Element == Element {
        _makeIterator = { () -> AnyIterator<Element> in AnyIterator<Element>(base.makeIterator()) }
        _underestimate = { () -> Int in base.underestimatedCount }
    }

    init<I: IteratorProtocol>(_ makeUnderlyingIterator: @escaping () -> I) where I.Element == Element {
        _makeIterator = { () -> AnyIterator<Element> in AnyIterator<Element>(makeUnderlyingIterator()) }
    }

    func makeIterator() -> AnyIterator<Element> { _makeIterator() }
    var underestimatedCount: Int { _underestimate() }

    func drop(while predicate: (Element) throws -> Bool) rethrows -> AnySequence<Element> {
        let rest: DropWhileSequence<AnySequence<Element>> = try drop(while: predicate)
        return AnySequence<Element>(rest)
    }

    func dropFirst(_ k: Int = 1) -> AnySequence<Element> {
        AnySequence<Element>(DropFirstSequence<AnySequence<Element>>(self, dropping: k))
    }

    func prefix(_ maxLength: Int) -> AnySequence<Element> {
        AnySequence<Element>(PrefixSequence<AnySequence<Element>>(self, maxLength: maxLength))
    }
}
