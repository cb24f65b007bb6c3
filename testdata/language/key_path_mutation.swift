struct Address { var city: String; var lines: [String] }
final class Person { var name = "Ann" { didSet { print("renamed") } }; var address: Address? = Address(city: "Oslo", lines: ["a"]) }
struct Team { var lead = Person(); var scores = [1, 2]; var size: Int { scores.count } }
func update<Root, Value>(_ root: inout Root, _ path: WritableKeyPath<Root, Value>, _ change: (inout Value) -> Void) { change(&root[keyPath: path]) }
var team = Team()
let frozen = team
update(&team, \.scores[1]) { $0 *= 10 }
frozen[keyPath: \Team.lead.name] += "e"
team[keyPath: \.lead.address!.lines].append("b")
print(team.scores, frozen.scores, team.lead.name, team[keyPath: \.lead.address?.lines.count] as Any)
let paths: [PartialKeyPath<Team>] = [\.size, \.lead.name, \.scores]
print(paths.map { team[keyPath: $0] }, paths[0] == \Team.size, [team, frozen].map(\.scores.last))
