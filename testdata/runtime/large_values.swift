// Values too large for registers: in optionals, enums, errors' results, arrays, closures and loops.
struct Row { var a = 1, b = 2, c = 3; var name = "a row with a long name"; var weight = 0.5; var isOn = false }
struct Block { var first = Row(), second = Row(), third = Row(), fourth = Row() }
struct Page { var top = Block(), middle = Block(), bottom = Block(); var notes: [Int] = [] }
enum Shelf { case empty, block(Block), page(Page), label(String) }
struct Torn: Error {}

func total(_ page: Page) -> Int { page.top.first.a + page.middle.third.b + page.bottom.fourth.c + page.notes.count }

func turned(_ page: Page, _ times: Int) throws -> Page {
    if times > 50 { throw Torn() }
    var (left, right) = (page, Page())
    for round in 0..<times {
        (left, right) = (right, left)
        left.top.first.a += round
        right.notes.append(round)
        right.bottom = left.middle
    }
    return left
}

func describe(_ shelf: Shelf) -> String {
    switch shelf {
    case .empty: "empty"
    case .block(let block): block.third.name
    case .page(let page): "\(total(page))"
    case .label(let text): text
    }
}

var page = Page()
page.middle.third.name += ", changed"
let maybe: [Page??] = [nil, .some(nil), page, try? turned(page, 7), try? turned(page, 51)]
for entry in maybe { print(entry.map { $0.map(total) } as Any) }
print([Shelf.empty, .block(page.middle), .page(try turned(page, 10)), .label("end")].map(describe))
let later = { [page] in total(page) }
page.top.first.a = 100
print(later(), total(page))
