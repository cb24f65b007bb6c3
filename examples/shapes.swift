// An enum, a closure and a thrown error.
enum Shape {
    case square(side: Int)
    case line
}

struct Flat: Error {}

func area(of shape: Shape) throws -> Int {
    guard case .square(let side) = shape else { throw Flat() }
    return side * side
}

print([Shape.square(side: 3), .line].map { (try? area(of: $0)) ?? 0 })
