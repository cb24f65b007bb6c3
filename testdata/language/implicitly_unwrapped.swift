final class Country { var capital: City!; let name: String; init(_ name: String) { self.name = name; capital = City(self) }; deinit { print("country") } }
final class City { unowned let country: Country; var people: [String]! = []; init(_ country: Country) { self.country = country }; deinit { print("city") } }
func find(_ n: Int) -> Int! { n > 0 ? n : nil }
func demo() {
    let country = Country("Peru")
    country.capital.people.append("a")
    country.capital.people[0] += "b"
    var count: Int! = find(1)
    count += find(2)
    let copy = count
    print(country.capital.country.name, country.capital.people!, count + 1, copy as Any, find(0) ?? -1, find(0) == nil)
}
demo()
