// traps: unowned reference
final class Owner { let name = "owner" }
final class Card { unowned let owner: Owner; init(_ owner: Owner) { self.owner = owner } }
var owner: Owner? = Owner()
let card = Card(owner!)
print(card.owner.name)
owner = nil
print(card.owner.name)
