import Foundation

func roundTrip<T: Codable>(_ value: T) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    let data = try encoder.encode(value)
    print(String(decoding: data, as: UTF8.self), try JSONDecoder().decode(T.self, from: data))
}

func read<T: Decodable>(_ type: T.Type, _ text: String) {
    do { print(try JSONDecoder().decode(type, from: Data(text.utf8))) } catch DecodingError.keyNotFound(let key, _) {
        print("no", key)
    } catch DecodingError.typeMismatch(let type, let context) {
        print(type, context.debugDescription)
    } catch {
        print("other")
    }
}

enum Role: String, Codable { case admin, guest }

struct User: Codable {
    let version = 2
    var name: String
    var age: Int?
    var roles: [Role] = []
    var friends: [User] = []
    lazy var cached = 0
}
try roundTrip([User(name: "Ann", roles: [.admin], friends: [User(name: "Bo", age: 3)])].map(\.friends[0].age))
print(String(decoding: try JSONEncoder().encode(User(name: "Ann").roles), as: UTF8.self))
print(try JSONDecoder().decode(User.self, from: Data(#"{"name":"Cy","roles":["guest"],"friends":[]}"#.utf8)).roles)
read(User.self, #"{"name":"Cy"}"#)

struct Renamed: Codable {
    var firstName: String
    var local = 7
    var `default`: Bool?
    private enum CodingKeys: String, CodingKey { case firstName = "first_name", `default` }
}
try roundTrip(Renamed(firstName: "Di", local: 1, default: true))

struct Page<Item> { var items: [Item]; var next: Item? }
extension Page: Codable where Item: Codable {}
try roundTrip(Page(items: [1.5], next: nil))

indirect enum Shape: Codable {
    case point
    case circle(radius: Double)
    case pair(Shape, Shape?)
}
try roundTrip([Shape.point, .circle(radius: 2), .pair(.point, nil)])
read(Shape.self, #"{"point":{},"circle":{}}"#)

class Animal: Codable, CustomStringConvertible {
    var legs = 4
    var description: String { "\(type(of: self)) \(legs)" }
}
final class Bird: Animal {}
try roundTrip(Animal())
read(Bird.self, #"{"legs":2}"#)

@propertyWrapper struct Shouted: Codable { var wrappedValue: String }
struct Sign: Codable { @Shouted var text = "stop" }
try roundTrip(Sign())

struct Lenient: Codable { var count: Int }
extension Lenient {
    init(from decoder: Decoder) throws {
        count = try decoder.container(keyedBy: CodingKeys.self).decodeIfPresent(Int.self, forKey: .count) ?? -1
    }
}
read(Lenient.self, "{}")
try roundTrip(Lenient(count: 3))

enum Numbered: Int, CodingKey { case first = 1, second }
print(Numbered.second, Numbered(stringValue: "first") as Any, Numbered(intValue: 3) as Any)
