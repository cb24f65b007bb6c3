struct Shelf { var rows = [[1, 2], [3, 4]]; var size = (width: 1, height: 2) }
final class Room { var shelf = Shelf() }
var shelf = Shelf(), row = 0
let corner = \Shelf.rows[row][row]
row = 1
shelf[keyPath: corner] = 9
shelf[keyPath: \.size.width] += 1
let room = Room()
room[keyPath: \.shelf.size.height] += 1
print(shelf, room.shelf.size, corner == \Shelf.rows[0][0], corner == \Shelf.rows[row][row])
let names: [PartialKeyPath<Shelf>: String] = [\Shelf.rows: "rows", \Shelf.size.width: "width"]
print(names[\Shelf.size.width] ?? "-", names[corner] ?? "-")
