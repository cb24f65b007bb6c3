var position = SIMD3<Double>(1, 2, 2), velocity: SIMD3<Double> = [0.5, 0, -1]
position += velocity * 2
position[1] /= 4
print(position, (position * position).sum().squareRoot(), -velocity, 1 / SIMD2<Float>(x: 2, y: 4), position == .zero, position.max(), SIMD4<Float>())
let cell = SIMD2(3, 4) &+ .one
print(cell, cell &* 2 % 3, cell.wrappedSum(), Set([cell, [4, 5]]).count, SIMD2<Double>(cell), cell.clamped(lowerBound: .zero, upperBound: [9, 2]), cell.x)
