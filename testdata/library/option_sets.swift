struct Access: OptionSet, Hashable {
    let rawValue: UInt8
    static let read = Access(rawValue: 1), write = Access(rawValue: 2), run = Access(rawValue: 4)
    static let all: Access = [.read, .write, .run]
}
var access: Access = [.read]
print(access.insert(.write), access.insert([.read, .run]), access.insert(.run).inserted, access == .all)
print(access.remove([.run, Access(rawValue: 8)]) as Any, access.remove(.run) as Any, access.update(with: .all) as Any, access)
print(Access().isEmpty, access.subtracting(.read).rawValue, access.symmetricDifference([.write]).rawValue, Set([Access.read, .read, []]).count)
print(access.isStrictSuperset(of: .read), Access.read.isDisjoint(with: .run), access.contains([.read, .run]), Access([.read, .run]).rawValue)

func compare<S: SetAlgebra>(_ a: S, _ b: S) {
    print(a.isSubset(of: b), a.isStrictSubset(of: b), a.isSuperset(of: b), a.isDisjoint(with: b), a.union(b) == b, a.subtracting(b).isEmpty)
}
compare(Access.read, .all)
compare(Set([1, 2]), [1, 2])
compare(Set("abc"), Set("xy"))
var odd = Set(stride(from: 1, to: 12, by: 2))
odd.formSymmetricDifference([1, 2, 2])
odd.subtract(9...20)
print(odd.sorted(), odd.intersection(0..<4).sorted(), odd.isStrictSubset(of: 0...7), odd.isSuperset(of: [3, 3]), Set([odd, Set(odd.sorted().reversed())]).count)
