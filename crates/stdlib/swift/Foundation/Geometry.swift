// Points, sizes and rectangles.

/// Swift converts between the two implicitly, so little tells them apart.
typealias CGFloat = Double

struct CGPoint: Hashable {
    var x: Double
    var y: Double

    init() { self.init(x: 0.0, y: 0.0) }
    init(x: Int, y: Int) { self.init(x: Double(x), y: Double(y)) }

    init(x: Double, y: Double) {
        self.x = x
        self.y = y
    }

    static var zero: CGPoint { CGPoint() }
}

struct CGSize: Hashable {
    var width: Double
    var height: Double

    init() { self.init(width: 0.0, height: 0.0) }
    init(width: Int, height: Int) { self.init(width: Double(width), height: Double(height)) }

    init(width: Double, height: Double) {
        self.width = width
        self.height = height
    }

    static var zero: CGSize { CGSize() }
}

struct CGRect: Hashable {
    var origin: CGPoint
    var size: CGSize

    init(origin: CGPoint, size: CGSize) {
        self.origin = origin
        self.size = size
    }

    init() { self.init(origin: CGPoint(), size: CGSize()) }
    init(x: Int, y: Int, width: Int, height: Int) {
        self.init(origin: CGPoint(x: x, y: y), size: CGSize(width: width, height: height))
    }

    init(x: Double, y: Double, width: Double, height: Double) {
        self.init(origin: CGPoint(x: x, y: y), size: CGSize(width: width, height: height))
    }

    static var zero: CGRect { CGRect() }

    var width: Double { abs(size.width) }
    var height: Double { abs(size.height) }
    var minX: Double { origin.x + min(0, size.width) }
    var minY: Double { origin.y + min(0, size.height) }
    var maxX: Double { origin.x + max(0, size.width) }
    var maxY: Double { origin.y + max(0, size.height) }
    var midX: Double { origin.x + size.width / 2 }
    var midY: Double { origin.y + size.height / 2 }
    var isEmpty: Bool { width == 0 || height == 0 }

    func contains(_ point: CGPoint) -> Bool { minX <= point.x && point.x < maxX && minY <= point.y && point.y < maxY }
    func contains(_ other: CGRect) -> Bool {
        minX <= other.minX && other.maxX <= maxX && minY <= other.minY && other.maxY <= maxY
    }
    func intersects(_ other: CGRect) -> Bool {
        minX < other.maxX && other.minX < maxX && minY < other.maxY && other.minY < maxY
    }
    func offsetBy(dx: Double, dy: Double) -> CGRect { CGRect(x: minX + dx, y: minY + dy, width: width, height: height) }
}

typealias NSPoint = CGPoint
typealias NSSize = CGSize
typealias NSRect = CGRect
