struct Team {
    var scores = [2, 1], limit = 1
    func isHigh(_ score: Int) -> Bool { score > limit }
    mutating func prune() {
        scores.removeAll { $0 > limit }
        scores.removeAll { isHigh($0) }
    }
    mutating func absorb(_ other: inout Team) {}
}
func run() {
    var team = Team(), pair = (1, 2)
    swap(&pair.0, &pair.1)
    swap(&team.scores[0], &team.scores[1])
    team.absorb(&team)
}
