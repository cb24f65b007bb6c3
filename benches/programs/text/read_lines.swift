// stdin-from: awk 'BEGIN { s = 5; for (i = 0; i < 1000000; i++) { s = s * 16807 % 2147483647; print s % 1000000000, s % 1000, i } }'
// Reads a million lines of three numbers, as contest programs do.

var total = 0
while let line = readLine() {
    let numbers = line.split(separator: " ").map { Int($0)! }
    total += numbers[0] + numbers[1] + numbers[2]
}
print(total)
