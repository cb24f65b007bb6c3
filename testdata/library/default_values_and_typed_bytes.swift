// Assigning through `default:` evaluates the default for a missing key; Data lends its bytes as a typed pointer.
import Foundation

func fallback() -> Int {
    print("default")
    return 0
}
var counts = ["a": 1]
counts["a", default: fallback()] = 5
counts["b", default: fallback()] = 6
print(counts.sorted { $0.key < $1.key }.map(\.value))

let data = Data([3, 4])
print(data.withUnsafeBytes { (bytes: UnsafePointer<UInt8>) in bytes[0] + bytes[1] })
print(data.withUnsafeBytes { $0.count })
