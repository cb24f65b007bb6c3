// levels: -Onone
// Number literals take their types from operands, shifts, ranges and conversions.
do {
    let a = [1, 2, 3]
    let avg = Double(a.reduce(0, +)) / Double(a.count)
    print(avg, Double(1 / 2), Double(a.count / 2) * 1.5, Float(3) / 2)
}

do {
    let x: UInt64 = 5
    let k = 3
    print(x & (1 << k), (1 << k) | (1 << 2) | x, x >> 1 + 1, UInt64(1) << k, 1 << k - 1)
}

do {
    func f<T: Numeric>(_ x: [T]) -> T { x.reduce(0) { $0 + $1 * $1 } }
    print(f([1, 2]), f([1.5]), f([UInt8(2), 3]))
}

do {
    let c: Character = "a"
    let v = Int(c.asciiValue! - 97)
    print(
        v, Character(UnicodeScalar(UInt8(v + 98))), Int(UnicodeScalar("a").value),
        c.asciiValue! - Character("a").asciiValue!, String(UnicodeScalar(97 + v)!), c >= "a" && c <= "z",
        "abc".unicodeScalars.map { Int($0.value) - 96 }, Int(("a" as UnicodeScalar).value),
        Array("abc".utf8)[0] - 97
    )
}

do {
    print(
        stride(from: 0, to: 1, by: 0.25).map { $0 * 2 }, Array(stride(from: 10, through: 0, by: -5)),
        (0..<3).reversed().map { $0 }, (1...4).filter { $0 % 2 == 0 }.map { Double($0) / 2 },
        (0..<3).map(Double.init), (1...3).reduce(1.0) { $0 * Double($1) }, Array(1...3) + [4],
        (0...1).contains(0.5), (1...3).map { 1 / Double($0) }.reduce(0, +)
    )
}

do {
    let h: UInt32 = 0xDEAD_BEEF
    let by: [UInt8] = [1, 2]
    print(
        (h >> 24) & 0xFF, UInt8(h & 0xFF), h ^ (h << 13) ^ ~0, by.reduce(0) { $0 << 8 | UInt32($1) },
        by.reduce(UInt32(0)) { ($0 &* 31) &+ UInt32($1) }, Int(by[0]) << 8 | Int(by[1]),
        by.map { $0 ^ 0x20 }, h &* 16777619 &+ 1, by.reduce(0) { $0 + Int($1) },
        UInt8(truncatingIfNeeded: h >> (8 * 2))
    )
}

do {
    var total = 0.0
    let v = [1, 2]
    for x in v { total += Double(x) * 1.5 / 2 }
    total /= 2
    total = -total
    var i = 10
    i -= i / 2 * -1
    i %= 4
    i <<= 1
    i |= 1 << 3
    var s = "a"
    s += "b" + "c"
    s += String(i)
    s.append("d")
    s += ["e"].joined()
    s += "\(1)"
    s.append(contentsOf: "xy".reversed())
    print(total, i, s)
}

do {
    let n = 10
    let mod = 1_000_000_007
    let inf = Int(1e18), big = 1 << 60, e9 = Int(1e9) + 7
    print(
        n * (n + 1) / 2 % mod, inf, big, e9, Double(n) / 3.0 * 100, n.isMultiple(of: 2), (n - 1) / 2 + 1,
        Int((Double(n) / 3).rounded(.up)), -n / 3, 10.description.count,
        String(n, radix: 2).filter { $0 == "1" }.count,
        String(n).compactMap { $0.wholeNumberValue }.reduce(0, +), String(n).map { Int(String($0))! }
    )
}

do {
    let x = 7
    switch x {
    case 1...5, 8...: print("a")
    case let y where y % 7 == 0: print("b")
    default: break
    }
    let u: UInt8 = 50
    switch u {
    case 48...57: print("d")
    case UInt8(ascii: "a"): break
    default: break
    }
    let d = 2.5
    switch d {
    case ..<0: break
    case 0..<3: print("r")
    default: break
    }
    switch (x, "a") {
    case (1..<9, "a"..."c"): print("t")
    default: break
    }
    let o: String? = "k"
    switch o {
    case "k": print("k")
    case nil: break
    default: break
    }
}
