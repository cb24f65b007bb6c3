// Rounding in a loop, which the back end does inline.
let doubles: [Double] = [0, 0.49999999999999994, 0.5, 1.5, 2.5, 1e15 + 0.5, 4503599627370495.5, 4503599627370497, 1e300, .infinity]
let floats: [Float] = [0, 0.49999997, 0.5, 1.5, 2.5, 8388607.5, 8388609, 3e38, .infinity]
for x in doubles { print(x.rounded(), (-x).rounded()) }
for x in floats { print(x.rounded(), (-x).rounded()) }
for x in [Double.nan] { print(x.rounded(), Float(x).rounded()) }
