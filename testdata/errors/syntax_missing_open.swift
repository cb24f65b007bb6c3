struct Counter {
    let evens = [1, 2]
        .filter {
            $0 % 2 == 0
        }
    func report()
        let text = "\(evens)"
        print(text)
    }
    func reset() {}
}
