let words = UnsafeMutablePointer<String>.allocate(capacity: 3)
words.initialize(repeating: "a string that lives on the heap", count: 3)
words[1] = "b"
(words + 2).pointee += "!"
words.update(from: words + 1, count: 2)
print(words.pointee, words[1], words.advanced(by: 2) - words, words < words.successor(), Array(UnsafeBufferPointer(start: words, count: 1)))
print((words + 2).move())
words.deinitialize(count: 2).deallocate()

let buffer = UnsafeMutableBufferPointer<Int32>.allocate(capacity: 5)
_ = buffer.initialize(from: [5, 3, 9, 1, 7])
var view = buffer
view.sort()
buffer.swapAt(0, 4)
print(Array(buffer), buffer.baseAddress![1], Array(UnsafeBufferPointer(rebasing: buffer[1..<3])), UnsafeRawBufferPointer(buffer).count)
buffer.deallocate()

var numbers = [1, 2, 3]
let kept = numbers
numbers.withUnsafeMutableBufferPointer { p in for i in p.indices { p[i] *= 2 } }
func total(_ p: UnsafePointer<Int>, _ n: Int) -> Int { (0..<n).reduce(0) { $0 + p[$1] } }
func bump(_ p: UnsafeMutablePointer<Int>) { p.pointee += 1 }
var counter = 0
bump(&counter)
bump(&numbers)
withUnsafeMutablePointer(to: &counter) { $0.pointee *= 10 }
print(numbers, kept, total(numbers, 3), counter, numbers[1...].withUnsafeBufferPointer { $0[0] }, withUnsafeBytes(of: UInt16(0x0102)) { Array($0) })

let raw = UnsafeMutableRawPointer.allocate(byteCount: 16, alignment: 8)
raw.storeBytes(of: 1.0, as: Double.self)
raw.storeBytes(of: 0x0A0B_0C0D, toByteOffset: 9, as: UInt32.self)
print(raw.load(as: UInt64.self), raw.loadUnaligned(fromByteOffset: 10, as: UInt16.self), raw.assumingMemoryBound(to: UInt8.self)[7], unsafeBitCast(Float(1), to: UInt32.self))
raw.deallocate()
struct Record { var id: Int; var flag: Bool }
print(MemoryLayout<Record>.size, MemoryLayout<Record>.stride, MemoryLayout<Int16>.alignment, MemoryLayout.size(ofValue: 1.5), UnsafePointer<Int>(bitPattern: 0) == nil)

final class Noisy { deinit { print("freed") } }
let handle = Unmanaged.passRetained(Noisy()).toOpaque()
print("held")
Unmanaged<Noisy>.fromOpaque(handle).release()
print("done")
