// args: 350
// Counts the ways to pay an amount in coins, by either using or dropping each denomination.

let coins = [1, 2, 5, 10, 20, 50, 100, 200]

func ways(toPay amount: Int, kinds: Int) -> Int {
    if amount == 0 { return 1 }
    if amount < 0 || kinds == 0 { return 0 }
    return ways(toPay: amount, kinds: kinds - 1)
        + ways(toPay: amount - coins[kinds - 1], kinds: kinds)
}

let amount = Int(CommandLine.arguments[1])!
print(ways(toPay: amount, kinds: coins.count))
