// Encoding and decoding written out in full, with each container, strategy and error.
import Foundation

struct Key: CodingKey, ExpressibleByStringLiteral {
    let stringValue: String
    var intValue: Int? { nil }
    init(stringLiteral text: String) { stringValue = text }
    init?(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { return nil }
}

enum Level: Int, Codable { case low = 1, high }

struct Item: Codable {
    var name = "a/é\"\n\u{1}😀", sizes = [1.5, 2, 1e20], level = Level.high, note: String? = nil
    var table = [7: true], pairs = [Level.low: [Int8?]([1, nil])], corner = (0, 0)

    init() {}

    init(from decoder: Decoder) throws {
        let values = try decoder.container(keyedBy: Key.self)
        name = try values.decode(String.self, forKey: "itemName")
        sizes = try values.decodeIfPresent([Double].self, forKey: "sizes") ?? []
        level = try values.decodeIfPresent(Level.self, forKey: "level") ?? .low
        note = try values.decodeIfPresent(String.self, forKey: "note")
        table = try values.decodeIfPresent([Int: Bool].self, forKey: "table") ?? [:]
        pairs = try values.decodeIfPresent([Level: [Int8?]].self, forKey: "pairs") ?? [:]
        if name.isEmpty { throw DecodingError.dataCorruptedError(forKey: "itemName", in: values, debugDescription: "no") }
        guard values.contains("box") else { return }
        var list = try values.nestedContainer(keyedBy: Key.self, forKey: "box").nestedUnkeyedContainer(forKey: "at")
        corner = (try list.decode(Int.self), try list.decode(Int.self))
    }

    func encode(to encoder: any Encoder) throws {
        var values = encoder.container(keyedBy: Key.self)
        try values.encode(name, forKey: "itemName")
        try values.encode(sizes, forKey: "sizes")
        try values.encode(level, forKey: "level")
        try values.encodeIfPresent(note, forKey: "note")
        try values.encode(note, forKey: "myURLValue2X")
        try values.encode(table, forKey: "table")
        try values.encode(pairs, forKey: "pairs")
        var box = values.nestedContainer(keyedBy: Key.self, forKey: "box")
        var list = box.nestedUnkeyedContainer(forKey: "at")
        try list.encode(contentsOf: [3, 4])
        _ = box.nestedUnkeyedContainer(forKey: "_noneAtALL")
    }
}

let encoder = JSONEncoder(), decoder = JSONDecoder()
func text(_ value: some Encodable) -> String {
    do { return String(decoding: try encoder.encode(value), as: UTF8.self) } catch { return "\(error) \(error.localizedDescription)" }
}
func show<T: Decodable>(_ type: T.Type, _ texts: String...) {
    for text in texts {
        do { print(try decoder.decode(type, from: Data(text.utf8))) } catch { print(error, error.localizedDescription) }
    }
}

encoder.outputFormatting = .sortedKeys
print(text(Item()), text([Float(0.1), 3]), text([1, Double.infinity]), text(["b": 1, "B": 2, "a10": 3, "a2": 4]))
show(Item.self, text(Item()), "{}", "[]", "null", #"{"itemName": 1}"#, #"{"itemName": null}"#, #"{"itemName": ""}"#)
for rest in [#""level": 3"#, #""sizes": [1, "2"]"#, #""table": {"x": true}"#, #""table": {"1": 0}"#, #""pairs": [1]"#,
             #""box": {}"#, #""box": null"#, #""box": {"at": null}"#, #""box": {"at": [1]}"#, #""box": {"at": [1, null]}"#] {
    show(Item.self, #"{"itemName": "x", \#(rest)}"#)
}
show([Int].self, "[1.0, 1e2, -0,]", "[1.5]", "[01]", "[1 2]", "[,]", "[1] x", "", " [ ] ", "[+1]", "[99999999999999999999]")
show([String].self, #"["\u00e9\ud83d\ude00\t\/"]"#, #"["\ud83d"]"#, #"["\x"]"#, "[\"a\nb\"]", "[\"a", "[true]")
show([String: Double].self, #"{"a": 1, "a": 2,}"#, #"{a: 1}"#, #"{"a": 1e999}"#, #"{"a": false}"#, #"{"a": null}"#)
show(Bool?.self, "null", "true", "1")
show(UUID.self, #""e621e1f8-c36c-495a-93fc-0c247a3e6e5f""#, #""x""#)
show(Decimal.self, "19.99")

encoder.outputFormatting = [.sortedKeys, .prettyPrinted, .withoutEscapingSlashes]
encoder.keyEncodingStrategy = .convertToSnakeCase
decoder.keyDecodingStrategy = .convertFromSnakeCase
print(text(Item()), text(["keptAsIs": Data("hi".utf8)]))
show(Item.self, text(Item()), "{}")

let date = Date(timeIntervalSince1970: 86400.5)
print(text(date))
encoder.dateEncodingStrategy = .millisecondsSince1970
decoder.dateDecodingStrategy = .secondsSince1970
print(text(date))
show(Date.self, "60")
print(text([1..<3]), text(0.5...2))
show(ClosedRange<Int>.self, "[1, 2]", "[2, 1]")
show(Range<Int>.self, "[1, 2]", "[2, 1]")
