let primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61]
let moves: [(Int8, Float, Bool)] = [(-1, 0.5, true), (0, -2, false), (127, 1e10, true)]
let words = ["", "short", "exactly 15 bytes", "é", "a\r\nb", "fifteen bytes..", "a string that is too long to be small"]
let letters: [Character] = ["a", "é", "🙂"]
func fresh() -> [Int] { var list = [1, 2, 3]; list[0] += 1; list.append(4); return list }
print(primes.reduce(0, +), moves, words.map(\.count), words.map(\.utf8.count), letters, fresh(), fresh())
struct Odd: Error {}
final class Tag { let n: Int; init(_ n: Int) throws { if n == 19 { throw Odd() }; self.n = n }; deinit { freed += 1 } }
var freed = 0
func tags(_ k: Int) throws -> [Tag] {
    try [Tag(1), Tag(2), Tag(3), Tag(4), Tag(5), Tag(6), Tag(7), Tag(8), Tag(9), Tag(10),
         Tag(11), Tag(12), Tag(13), Tag(14), Tag(15), Tag(16), Tag(17), Tag(18), Tag(k)]
}
print((try? tags(0))?.count as Any, (try? tags(19))?.count as Any, freed)
func seven<T: ExpressibleByIntegerLiteral>() -> [T] { [7, 8] }
print(seven() as [UInt8], seven() as [Double], UInt64.max == 18446744073709551615, Int.min == -9223372036854775808)
