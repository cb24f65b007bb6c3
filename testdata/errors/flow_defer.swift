func leave() {
    defer { return }
    for _ in 0..<3 {
        defer { break }
        defer { for _ in 0..<3 { continue } }
        print(1)
    }
}
