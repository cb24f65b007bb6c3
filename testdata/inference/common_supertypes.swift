// levels: -Onone
// Branches and elements meet at a superclass.
class A {
    var n = 0
}
class B: A {}
class C: A {}
let l = [B(), C()]
let t = true ? B() : C()
var q: [A] = [B()]
q += [C()]
q.append(contentsOf: [B()])
let bs = [B()]
q = q + bs
q.append(contentsOf: bs)
print(type(of: l), type(of: t), q.count)
