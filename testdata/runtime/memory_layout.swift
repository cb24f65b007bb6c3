// Sizes, strides and alignments, where tcc promises Swift's.
struct Padded { var a: Int; var b: UInt8 }
struct Nested { var padded: Padded; var c: UInt8; var d: Int16 }
struct Flags { var on: Bool; var level: Int32 }
struct Nothing {}
enum Colour { case red, green, blue }
enum Single { case only }
final class Box {}

func show<T>(_ name: String, _: T.Type) {
    print(name, MemoryLayout<T>.size, MemoryLayout<T>.stride, MemoryLayout<T>.alignment)
}

show("Int", Int.self)
show("Int?", Int?.self)
show("UInt16?", UInt16?.self)
show("Bool?", Bool?.self)
show("Bool??", Bool??.self)
show("Double?", Double?.self)
show("Padded", Padded.self)
show("Padded?", Padded?.self)
show("Nested", Nested.self)
show("Flags?", Flags?.self)
show("Nothing", Nothing.self)
show("Nothing?", Nothing?.self)
show("Colour", Colour.self)
show("Colour?", Colour?.self)
show("Single", Single.self)
show("(UInt8, Int32)", (UInt8, Int32).self)
show("Box??", Box??.self)
show("String?", String?.self)
show("[Int]?", [Int]?.self)
show("UnsafePointer?", UnsafePointer<Int>?.self)
