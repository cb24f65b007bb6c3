// traps: access
final class Account {
    var balance = 10
    func update(_ change: (inout Int) -> Void) { change(&balance) }
}
let account = Account(), alias = account
account.update { $0 += 1 }
print(account.balance)
account.update { $0 += alias.balance }
print(account.balance)
