// Each method could make deeper types for ever, but the program only goes a few levels down.
protocol Parser { var text: String { get } }
struct Word: Parser { let text: String }
struct Many<Inner: Parser>: Parser { let inner: Inner; var text: String { inner.text + "*" } }
struct Maybe<Inner: Parser>: Parser { let inner: Inner; var text: String { inner.text + "?" } }
struct Group<Inner: Parser>: Parser { let inner: Inner; var text: String { "(" + inner.text + ")" } }
extension Parser {
    func many() -> any Parser { Many(inner: self) }
    func maybe() -> any Parser { Maybe(inner: self) }
    func grouped() -> any Parser { Group(inner: self) }
}
let start: any Parser = Word(text: "a")
print(start.many().grouped().maybe().text, start.maybe().many().text)
