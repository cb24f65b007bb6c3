// args: 300000
// Fills a trie whose nodes hold dictionaries, groups words, and keeps a least-recently-used cache.

class Trie {
    var children: [Character: Trie] = [:]
    var count = 0

    func insert(_ word: String) {
        var node = self
        for letter in word {
            if node.children[letter] == nil { node.children[letter] = Trie() }
            node = node.children[letter]!
        }
        node.count += 1
    }

    var size: Int { children.values.reduce(1) { $0 + $1.size } }
}

final class Entry {
    let key: Int
    weak var previous: Entry?
    var next: Entry?
    init(_ key: Int) { self.key = key }
}

final class Cache {
    var entries: [Int: Entry] = [:]
    let head = Entry(-1), tail = Entry(-1)
    init() { head.next = tail; tail.previous = head }

    func unlink(_ entry: Entry) {
        entry.previous?.next = entry.next
        entry.next?.previous = entry.previous
    }

    func touch(_ key: Int) -> Bool {
        let found = entries[key]
        let entry = found ?? Entry(key)
        if found != nil { unlink(entry) } else { entries[key] = entry }
        entry.next = head.next
        entry.previous = head
        head.next?.previous = entry
        head.next = entry
        if entries.count > 1000, let last = tail.previous {
            unlink(last)
            entries[last.key] = nil
        }
        return found != nil
    }
}

func run(_ n: Int) {
    var seed = 17
    func next(_ bound: Int) -> Int {
        seed = seed * 48271 % 2_147_483_647
        return seed % bound
    }
    let letters = Array("abcdef")
    let trie = Trie()
    var groups: [Int: [String]] = [:]
    for _ in 0..<n {
        let word = String((0...next(7)).map { _ in letters[next(6)] })
        trie.insert(word)
        groups[word.count, default: []].append(word)
    }
    print(trie.size, groups[3]!.count)
    let cache = Cache()
    print((0..<n * 3).filter { _ in cache.touch(next(2000)) }.count)
}

run(Int(CommandLine.arguments[1])!)
