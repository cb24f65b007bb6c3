// exit: 3
import Glibc
final class Guard { deinit { print("never") } }
func leave() {
    let held = Guard()
    var other = Guard()
    withExtendedLifetime(held) { print("leaving") }
    _ = other
    exit(3)
}
leave()
