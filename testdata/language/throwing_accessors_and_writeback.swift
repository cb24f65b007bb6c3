enum Fault: Error { case negative, missing(String) }
struct Store {
    var entries = ["a": 1]
    var only: Int { get throws { guard entries.count == 1 else { throw Fault.negative }; return entries.first!.value } }
    subscript(key: String) -> Int {
        get throws { guard let value = entries[key] else { throw Fault.missing(key) }; return value }
    }
    var doubled: Int {
        get { print("get"); return entries["a"]! * 2 }
        set { print("set", newValue); entries["a"] = newValue / 2 }
    }
}
func lower(_ value: inout Int) throws { value -= 10; if value < 0 { throw Fault.negative } }
var store = Store()
print(try store.only, try store["a"], (try? store["b"]) as Any)
do { try lower(&store.doubled) } catch { print(error, store.entries) }
var table = ["k": [5, 20]]
do { try lower(&table["k"]![1]); try lower(&table["k", default: []][0]) } catch { print(error, table) }
var maybe: Int? = 3
do { try lower(&maybe!) } catch { print(maybe as Any) }
