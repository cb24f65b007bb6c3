// flags: --stack-size 1M
// levels: -Onone
// traps: stack overflow in the cycle ping(_:), pong(_:): the limit is 1 MB
func helper(_ n: Int) -> Int { String(n).count }
func ping(_ n: Int) -> Int { n < 0 ? 0 : pong(n + helper(n)) + 1 }
func pong(_ n: Int) -> Int { ping(n + 1) + 1 }

print("before")
print(ping(0))
