// Building, splitting, reversing and walking a string of several scripts.
// args: 16 1000000
// timed: each argument

func run(size: Int, rounds: Int) -> Int {
    let numbers = (0..<size).map { $0 &* 2_654_435_761 % 1_000_003 }
    let alphabet = Array("aé 한글я字😀1h")
    var total = 0
    for round in 0..<rounds {
        var text = ""
        for number in numbers { text.append(alphabet[(number &+ round) % alphabet.count]) }
        total &+= text.count &+ Array(text).count
        total &+= Set(text.split(separator: " ")).count
        total &+= String(text.reversed()).uppercased().utf8.count
        var rest = text[...]
        while let first = rest.first {
            if first.isLetter { total &+= 1 }
            rest = rest.dropFirst()
        }
    }
    return total
}

for size in CommandLine.arguments.dropFirst().map({ Int($0)! }) {
    print(run(size: size, rounds: 1_000_000 / size))
}
