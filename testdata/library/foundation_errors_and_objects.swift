import Foundation

enum Plain: Error { case first, second(Int), third }
enum Coded: Int, Error { case missing = 404 }
enum Friendly: LocalizedError {
    case empty, silent
    var errorDescription: String? { self == .empty ? "Nothing there" : nil }
}
struct Simple: Error {}
let errors: [Error] = [Plain.first, Plain.second(1), Coded.missing, Friendly.empty, Friendly.silent, Simple(),
                       NSError(domain: "app", code: 3), NSError(domain: "app", code: 4, userInfo: [NSLocalizedDescriptionKey: "Custom"])]
for error in errors { print(error.localizedDescription) }
do {
    throw NSError(domain: "app", code: 9, userInfo: nil)
} catch let error as NSError {
    print(error, error.domain, error.code)
}

class Person: NSObject, NSCopying {
    let name: String
    init(name: String) { self.name = name }
    override var description: String { "Person \(name)" }
    override var hash: Int { name.hashValue }
    override func isEqual(_ object: Any?) -> Bool { (object as? Person)?.name == name }
    func copy(with zone: NSZone? = nil) -> Any { Person(name: name) }
}
let person = Person(name: "A"), twin = person.copy() as! Person
print([person], person == twin, person === twin, Set([person, twin]).count, NSObject() == NSObject())
let frame = CGRect(x: 0, y: 1, width: 4, height: 2.5)
print(frame, frame.midY, frame.contains(CGPoint(x: 1, y: 2)), CGSize.zero, CGFloat.pi > 3)
let id = UUID()
print(id.uuidString.count, UUID(uuidString: id.uuidString.lowercased()) == id, id == UUID(), UUID(uuidString: "no") as Any)
