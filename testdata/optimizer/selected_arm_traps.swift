// traps: selected_arm_traps.swift:13: Fatal error: Index out of range
// Both arms are computed in each round, and yet the trap comes from the one that is taken, after the same stores.

@inline(never) func merge(_ left: [Int], _ right: [Int], room: Int) {
    var merged = [Int](repeating: 0, count: room)
    var (i, j) = (0, 0)
    while i < left.count && j < right.count {
        let k = i + j
        if left[i] <= right[j] {
            merged[k] = left[i]
            i += 1
        } else {
            merged[k] = right[j]
            j += 1
        }
    }
    print(merged)
}

merge([1, 4, 9], [2, 3, 5], room: 5)
merge([1, 4, 9], [2, 3, 5], room: 4)
