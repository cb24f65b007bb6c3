// traps: Simultaneous accesses
// Accesses to different objects may nest. The same one, reached again, traps.
final class Account { var balance = 10 }

func transfer(_ into: inout Int, from other: Account) { into += other.balance }

let (mine, yours) = (Account(), Account())
transfer(&mine.balance, from: yours)
swap(&mine.balance, &yours.balance)
print(mine.balance, yours.balance)
transfer(&mine.balance, from: mine)
print("not reached")
