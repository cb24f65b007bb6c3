struct Settings: Encodable {
    var volume = 0
    enum CodingKeys { case volume }
}
class Base { init(id: Int) {} }
class Record: Base, Decodable { var name = "" }
struct Handle {}
struct Job: Codable { var handle: Handle }
enum Level: Unknown! { case low }
