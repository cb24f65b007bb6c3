// args: 64
// Counts the ten-mark rulers up to a given length whose distances are all different, using bit masks.

func rulers(marksLeft: Int, room: Int, behind: UInt64, distances: UInt64) -> Int {
    if marksLeft == 0 { return 1 }
    if room < marksLeft * (marksLeft + 1) / 2 { return 0 }
    var count = 0
    for gap in 1...room {
        let fresh = behind << UInt64(gap)
        if fresh & distances == 0 {
            count += rulers(marksLeft: marksLeft - 1, room: room - gap,
                            behind: fresh | 1, distances: distances | fresh)
        }
    }
    return count
}

let length = Int(CommandLine.arguments[1])!
print(rulers(marksLeft: 9, room: length, behind: 1, distances: 0))
