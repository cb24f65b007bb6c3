// args: 100000
// Counts the ways to make an amount from coins, as a contest entry does: in top-level variables, modulo a prime.

let modulus = 998_244_353
let amount = Int(CommandLine.arguments[1])!
var ways = [Int](repeating: 0, count: amount + 1)
var checksum = 0

func addCoin(_ coin: Int) {
    for total in stride(from: coin, through: amount, by: 1) {
        ways[total] = (ways[total] + ways[total - coin]) % modulus
    }
}

func digest() {
    for count in ways { checksum = (checksum * 31 + count) % modulus }
}

ways[0] = 1
for coin in 1...500 {
    addCoin(coin)
    if coin % 5 == 0 { digest() }
}
print(ways[amount], checksum)
