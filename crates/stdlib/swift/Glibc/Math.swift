// The C maths library. As in Swift, each function takes `Float` under its own name as well as with the suffix `f`.

// MARK: Exact, and so defined for any floating-point type

@_builtin("square_root") func sqrt(_ x: Double) -> Double
@_builtin("square_root") func sqrtf(_ x: Float) -> Float
func sqrt<T: FloatingPoint>(_ x: T) -> T { x.squareRoot() }
@_builtin("abs") func fabs(_ x: Double) -> Double
@_builtin("abs") func fabsf(_ x: Float) -> Float
func fabs<T: FloatingPoint>(_ x: T) -> T { T(signOf: 1, magnitudeOf: x) }
@_builtin("floor") func floor(_ x: Double) -> Double
@_builtin("floor") func floorf(_ x: Float) -> Float
func floor<T: FloatingPoint>(_ x: T) -> T { x.rounded(.down) }
@_builtin("ceiling") func ceil(_ x: Double) -> Double
@_builtin("ceiling") func ceilf(_ x: Float) -> Float
func ceil<T: FloatingPoint>(_ x: T) -> T { x.rounded(.up) }
@_builtin("round_away") func round(_ x: Double) -> Double
@_builtin("round_away") func roundf(_ x: Float) -> Float
func round<T: FloatingPoint>(_ x: T) -> T { x.rounded() }
@_builtin("truncate") func trunc(_ x: Double) -> Double
@_builtin("truncate") func truncf(_ x: Float) -> Float
func trunc<T: FloatingPoint>(_ x: T) -> T { x.rounded(.towardZero) }
func fmod(_ x: Double, _ y: Double) -> Double { x.truncatingRemainder(dividingBy: y) }
func fmodf(_ x: Float, _ y: Float) -> Float { fmod(x, y) }
func fmod<T: FloatingPoint>(_ x: T, _ y: T) -> T { x.truncatingRemainder(dividingBy: y) }
func remainder(_ x: Double, _ y: Double) -> Double { x.remainder(dividingBy: y) }
func remainderf(_ x: Float, _ y: Float) -> Float { remainder(x, y) }
func remainder<T: FloatingPoint>(_ x: T, _ y: T) -> T { x.remainder(dividingBy: y) }
func fmin(_ x: Double, _ y: Double) -> Double { Double.minimum(x, y) }
func fminf(_ x: Float, _ y: Float) -> Float { fmin(x, y) }
func fmin<T: FloatingPoint>(_ x: T, _ y: T) -> T { T.minimum(x, y) }
func fmax(_ x: Double, _ y: Double) -> Double { Double.maximum(x, y) }
func fmaxf(_ x: Float, _ y: Float) -> Float { fmax(x, y) }
func fmax<T: FloatingPoint>(_ x: T, _ y: T) -> T { T.maximum(x, y) }
func fma<T: FloatingPoint>(_ x: T, _ y: T, _ z: T) -> T { z.addingProduct(x, y) }

func modf<T: FloatingPoint>(_ x: T) -> (T, T) {
    let whole: T = x.rounded(.towardZero)
    return (whole, T(signOf: x, magnitudeOf: x.isInfinite ? 0 : x - whole))
}

func frexp<T: BinaryFloatingPoint>(_ x: T) -> (T, Int) {
    x.isFinite && !x.isZero ? (T(signOf: x, magnitudeOf: x.significand / 2), Int(x.exponent) + 1) : (x, 0)
}

func scalbn<T: FloatingPoint>(_ x: T, _ n: Int) -> T { T(sign: .plus, exponent: T.Exponent(n), significand: x) }

// MARK: From the C library

@_extern("sin") @_pure func sin(_ x: Double) -> Double
@_extern("sinf") @_pure func sin(_ x: Float) -> Float
@_extern("sinf") @_pure func sinf(_ x: Float) -> Float
@_extern("cos") @_pure func cos(_ x: Double) -> Double
@_extern("cosf") @_pure func cos(_ x: Float) -> Float
@_extern("cosf") @_pure func cosf(_ x: Float) -> Float
@_extern("tan") @_pure func tan(_ x: Double) -> Double
@_extern("tanf") @_pure func tan(_ x: Float) -> Float
@_extern("tanf") @_pure func tanf(_ x: Float) -> Float
@_extern("asin") @_pure func asin(_ x: Double) -> Double
@_extern("asinf") @_pure func asin(_ x: Float) -> Float
@_extern("asinf") @_pure func asinf(_ x: Float) -> Float
@_extern("acos") @_pure func acos(_ x: Double) -> Double
@_extern("acosf") @_pure func acos(_ x: Float) -> Float
@_extern("acosf") @_pure func acosf(_ x: Float) -> Float
@_extern("atan") @_pure func atan(_ x: Double) -> Double
@_extern("atanf") @_pure func atan(_ x: Float) -> Float
@_extern("atanf") @_pure func atanf(_ x: Float) -> Float
@_extern("sinh") @_pure func sinh(_ x: Double) -> Double
@_extern("sinhf") @_pure func sinh(_ x: Float) -> Float
@_extern("sinhf") @_pure func sinhf(_ x: Float) -> Float
@_extern("cosh") @_pure func cosh(_ x: Double) -> Double
@_extern("coshf") @_pure func cosh(_ x: Float) -> Float
@_extern("coshf") @_pure func coshf(_ x: Float) -> Float
@_extern("tanh") @_pure func tanh(_ x: Double) -> Double
@_extern("tanhf") @_pure func tanh(_ x: Float) -> Float
@_extern("tanhf") @_pure func tanhf(_ x: Float) -> Float
@_extern("asinh") @_pure func asinh(_ x: Double) -> Double
@_extern("asinhf") @_pure func asinh(_ x: Float) -> Float
@_extern("asinhf") @_pure func asinhf(_ x: Float) -> Float
@_extern("acosh") @_pure func acosh(_ x: Double) -> Double
@_extern("acoshf") @_pure func acosh(_ x: Float) -> Float
@_extern("acoshf") @_pure func acoshf(_ x: Float) -> Float
@_extern("atanh") @_pure func atanh(_ x: Double) -> Double
@_extern("atanhf") @_pure func atanh(_ x: Float) -> Float
@_extern("atanhf") @_pure func atanhf(_ x: Float) -> Float
@_extern("exp") @_pure func exp(_ x: Double) -> Double
@_extern("expf") @_pure func exp(_ x: Float) -> Float
@_extern("expf") @_pure func expf(_ x: Float) -> Float
@_extern("exp2") @_pure func exp2(_ x: Double) -> Double
@_extern("exp2f") @_pure func exp2(_ x: Float) -> Float
@_extern("exp2f") @_pure func exp2f(_ x: Float) -> Float
@_extern("expm1") @_pure func expm1(_ x: Double) -> Double
@_extern("expm1f") @_pure func expm1(_ x: Float) -> Float
@_extern("expm1f") @_pure func expm1f(_ x: Float) -> Float
@_extern("log") @_pure func log(_ x: Double) -> Double
@_extern("logf") @_pure func log(_ x: Float) -> Float
@_extern("logf") @_pure func logf(_ x: Float) -> Float
@_extern("log2") @_pure func log2(_ x: Double) -> Double
@_extern("log2f") @_pure func log2(_ x: Float) -> Float
@_extern("log2f") @_pure func log2f(_ x: Float) -> Float
@_extern("log10") @_pure func log10(_ x: Double) -> Double
@_extern("log10f") @_pure func log10(_ x: Float) -> Float
@_extern("log10f") @_pure func log10f(_ x: Float) -> Float
@_extern("log1p") @_pure func log1p(_ x: Double) -> Double
@_extern("log1pf") @_pure func log1p(_ x: Float) -> Float
@_extern("log1pf") @_pure func log1pf(_ x: Float) -> Float
@_extern("logb") @_pure func logb(_ x: Double) -> Double
@_extern("logbf") @_pure func logb(_ x: Float) -> Float
@_extern("logbf") @_pure func logbf(_ x: Float) -> Float
@_extern("cbrt") @_pure func cbrt(_ x: Double) -> Double
@_extern("cbrtf") @_pure func cbrt(_ x: Float) -> Float
@_extern("cbrtf") @_pure func cbrtf(_ x: Float) -> Float
@_extern("erf") @_pure func erf(_ x: Double) -> Double
@_extern("erff") @_pure func erf(_ x: Float) -> Float
@_extern("erff") @_pure func erff(_ x: Float) -> Float
@_extern("erfc") @_pure func erfc(_ x: Double) -> Double
@_extern("erfcf") @_pure func erfc(_ x: Float) -> Float
@_extern("erfcf") @_pure func erfcf(_ x: Float) -> Float
@_extern("tgamma") @_pure func tgamma(_ x: Double) -> Double
@_extern("tgammaf") @_pure func tgamma(_ x: Float) -> Float
@_extern("tgammaf") @_pure func tgammaf(_ x: Float) -> Float
@_extern("rint") @_pure func rint(_ x: Double) -> Double
@_extern("rintf") @_pure func rint(_ x: Float) -> Float
@_extern("rintf") @_pure func rintf(_ x: Float) -> Float
@_extern("nearbyint") @_pure func nearbyint(_ x: Double) -> Double
@_extern("nearbyintf") @_pure func nearbyint(_ x: Float) -> Float
@_extern("nearbyintf") @_pure func nearbyintf(_ x: Float) -> Float
@_extern("pow") @_pure func pow(_ x: Double, _ y: Double) -> Double
@_extern("powf") @_pure func pow(_ x: Float, _ y: Float) -> Float
@_extern("powf") @_pure func powf(_ x: Float, _ y: Float) -> Float
@_extern("atan2") @_pure func atan2(_ x: Double, _ y: Double) -> Double
@_extern("atan2f") @_pure func atan2(_ x: Float, _ y: Float) -> Float
@_extern("atan2f") @_pure func atan2f(_ x: Float, _ y: Float) -> Float
@_extern("hypot") @_pure func hypot(_ x: Double, _ y: Double) -> Double
@_extern("hypotf") @_pure func hypot(_ x: Float, _ y: Float) -> Float
@_extern("hypotf") @_pure func hypotf(_ x: Float, _ y: Float) -> Float
@_extern("copysign") @_pure func copysign(_ x: Double, _ y: Double) -> Double
@_extern("copysignf") @_pure func copysign(_ x: Float, _ y: Float) -> Float
@_extern("copysignf") @_pure func copysignf(_ x: Float, _ y: Float) -> Float
@_extern("fdim") @_pure func fdim(_ x: Double, _ y: Double) -> Double
@_extern("fdimf") @_pure func fdim(_ x: Float, _ y: Float) -> Float
@_extern("fdimf") @_pure func fdimf(_ x: Float, _ y: Float) -> Float
@_extern("nextafter") @_pure func nextafter(_ x: Double, _ y: Double) -> Double
@_extern("nextafterf") @_pure func nextafter(_ x: Float, _ y: Float) -> Float
@_extern("nextafterf") @_pure func nextafterf(_ x: Float, _ y: Float) -> Float
@_extern("lgamma") @_pure func lgamma(_ x: Double) -> Double
@_extern("ldexp") @_pure func ldexp(_ x: Double, _ exponent: Int32) -> Double
@_extern("ilogb") @_pure func ilogb(_ x: Double) -> Int32
@_extern("lround") @_pure func lround(_ x: Double) -> Int
@_extern("lroundf") @_pure func lroundf(_ x: Float) -> Int
@_extern("llround") @_pure func llround(_ x: Double) -> Int64
@_extern("lrint") @_pure func lrint(_ x: Double) -> Int

// MARK: Constants

var M_E: Double { 2.718281828459045 }
var M_LOG2E: Double { 1.4426950408889634 }
var M_LOG10E: Double { 0.4342944819032518 }
var M_LN2: Double { 0.6931471805599453 }
var M_LN10: Double { 2.302585092994046 }
var M_PI: Double { 3.141592653589793 }
var M_PI_2: Double { 1.5707963267948966 }
var M_PI_4: Double { 0.7853981633974483 }
var M_1_PI: Double { 0.3183098861837907 }
var M_2_PI: Double { 0.6366197723675814 }
var M_2_SQRTPI: Double { 1.1283791670955126 }
var M_SQRT2: Double { 1.4142135623730951 }
var M_SQRT1_2: Double { 0.7071067811865476 }
var DBL_MAX: Double { Double.greatestFiniteMagnitude }
var DBL_MIN: Double { Double.leastNormalMagnitude }
var DBL_EPSILON: Double { Double.ulpOfOne }
var FLT_MAX: Float { Float.greatestFiniteMagnitude }
var FLT_MIN: Float { Float.leastNormalMagnitude }
var FLT_EPSILON: Float { Float.ulpOfOne }
var MAXFLOAT: Float { Float.greatestFiniteMagnitude }
