operator +++
prefix postfix operator +-+
infix operator =
prefix operator &
postfix operator !!
prefix operator ~~ : AdditionPrecedence
public infix operator ***
infix operator ^^ { associativity left precedence 140 }
precedencegroup Twice {
    associativity: left
    associativity: right
}
precedencegroup Numbered { precedence: 10 }
infix func + (a: Int, b: String) {}
func + (left a: Int, right b: String) {}
