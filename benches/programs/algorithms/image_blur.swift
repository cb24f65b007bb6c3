// args: 300
// Blurs an image again and again with a 3 x 3 box, through a subscript that checks its coordinates.

struct Image {
    let width: Int, height: Int
    var pixels: [Float]

    subscript(x: Int, y: Int) -> Float {
        get {
            precondition(x >= 0 && x < width && y >= 0 && y < height)
            return pixels[y * width + x]
        }
        set {
            precondition(x >= 0 && x < width && y >= 0 && y < height)
            pixels[y * width + x] = newValue
        }
    }

    func blurred() -> Image {
        var result = self
        for y in 1..<height - 1 {
            for x in 1..<width - 1 {
                var sum: Float = 0
                for dy in -1...1 {
                    for dx in -1...1 { sum += self[x + dx, y + dy] }
                }
                result[x, y] = sum / 9
            }
        }
        return result
    }
}

let side = Int(CommandLine.arguments[1])!
var image = Image(width: side, height: side, pixels: (0..<side * side).map { Float($0 * 7919 % 256) })
for _ in 0..<side { image = image.blurred() }
print(image[1, 1], image[side / 2, side / 2])
