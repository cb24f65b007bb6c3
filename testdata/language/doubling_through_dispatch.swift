class Box<T> { let v: T; init(_ v: T) { self.v = v }
  func depth(_ n: Int) -> Int { n == 0 ? 0 : 1 + Box<(T, T)>((v, v)).depth(n - 1) } }
class Sub<T>: Box<T> { override func depth(_ n: Int) -> Int { 0 } }
print(Box(1).depth(3), Sub(1).depth(1))
