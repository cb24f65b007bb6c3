protocol Delegate: AnyObject { var received: [Int] { get set }; func finished() }
extension Delegate { func note(_ n: Int) { received.append(n) } }
class View { var title = "view"; func draw() -> String { title } }
protocol Themed: View { var color: String { get } }
final class Screen: View, Delegate, Themed {
    var received: [Int] = []
    let color = "red"
    override func draw() -> String { "screen " + super.draw() }
    func finished() { print("finished", received) }
    deinit { print("screen gone") }
}
struct Task { weak var delegate: (any Delegate)? }
func run() -> Task {
    let screen = Screen()
    let task = Task(delegate: screen)
    task.delegate?.note(1)
    task.delegate?.received.append(2)
    task.delegate?.finished()
    let both: any View & Delegate = screen
    both.title = "main"
    let themed: any Themed = screen
    let view: View = both
    print(both.draw(), themed.draw(), themed.color, view === task.delegate, (view as? any Themed)?.color as Any)
    let objects: [AnyObject] = [screen, View()]
    print(objects.map { $0 is any Delegate }, objects.map { ObjectIdentifier($0) == ObjectIdentifier(screen) })
    return task
}
let task = run()
print(task.delegate == nil)
