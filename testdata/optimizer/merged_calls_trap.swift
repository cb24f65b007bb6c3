// traps: Index out of range
// There is no base case for going past the end, so the subscript must stop the recursion.

func paths(_ weights: [Int], _ i: Int) -> Int {
    if i == weights.count { return 0 }
    return weights[i] + paths(weights, i + 1) + paths(weights, i + 2)
}

print(paths([], 0))
print(paths([1, 2, 3], 0))
