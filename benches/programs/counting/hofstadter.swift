// args: 104
// Counts the places where Hofstadter's female and male sequences differ.

enum Hofstadter {
    static func female(_ n: Int) -> Int {
        if n == 0 { return 1 }
        return n - male(female(n - 1))
    }

    static func male(_ n: Int) -> Int {
        if n == 0 { return 0 }
        return n - female(male(n - 1))
    }
}

let limit = Int(CommandLine.arguments[1])!
let differences = (0...limit).filter { Hofstadter.female($0) != Hofstadter.male($0) }
print(differences)
