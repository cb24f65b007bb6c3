// Free functions that belong to no family.

@_transparent func min<T: Comparable>(_ x: T, _ y: T) -> T { y < x ? y : x }
@_transparent func max<T: Comparable>(_ x: T, _ y: T) -> T { y >= x ? y : x }

// Three arguments are common in inner loops, and need no array.
@_transparent func min<T: Comparable>(_ x: T, _ y: T, _ z: T) -> T { min(min(x, y), z) }
@_transparent func max<T: Comparable>(_ x: T, _ y: T, _ z: T) -> T { max(max(x, y), z) }

func min<T: Comparable>(_ x: T, _ y: T, _ z: T, _ w: T, _ rest: T...) -> T {
    var least: T = min(min(x, y), min(z, w))
    for value in rest { least = min(least, value) }
    return least
}

func max<T: Comparable>(_ x: T, _ y: T, _ z: T, _ w: T, _ rest: T...) -> T {
    var greatest: T = max(max(x, y), max(z, w))
    for value in rest { greatest = max(greatest, value) }
    return greatest
}

@_transparent func swap<T>(_ a: inout T, _ b: inout T) {
    let first: T = _move(&a)
    a = _move(&b)
    b = first
}

func exchange<T>(_ item: inout T, with newValue: T) -> T {
    let old: T = _move(&item)
    item = newValue
    return old
}

@_builtin("type_of") func type<T, Metatype>(of value: T) -> Metatype

func withExtendedLifetime<T, Result>(_ value: T, _ body: () throws -> Result) rethrows -> Result {
    defer { _keepAlive(value) }
    return try body()
}

func withExtendedLifetime<T, Result>(_ value: T, _ body: (T) throws -> Result) rethrows -> Result {
    defer { _keepAlive(value) }
    return try body(value)
}

func withoutActuallyEscaping<Closure, Result>(
    _ closure: Closure, do body: (Closure) throws -> Result
) rethrows -> Result {
    try body(closure)
}

@_transparent func isKnownUniquelyReferenced<T: AnyObject>(_ object: inout T) -> Bool {
    _observeCount(of: T.self)
    return _isUnique(&object)
}

@_transparent func isKnownUniquelyReferenced<T: AnyObject>(_ object: inout T?) -> Bool {
    _observeCount(of: T.self)
    return _isUnique(&object)
}

func unsafeBitCast<T, U>(_ value: T, to type: U.Type) -> U {
    _check(_size(of: T.self) == _size(of: U.self), "Can't unsafeBitCast between types of different sizes")
    var source: T = value
    let result: U = _load(_addressOf(&source))
    _keepAlive(source)
    return result
}

func unsafeDowncast<T: AnyObject>(_ object: AnyObject, to type: T.Type) -> T { object as! T }
