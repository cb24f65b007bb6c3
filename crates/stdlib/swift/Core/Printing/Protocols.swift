protocol CustomStringConvertible {
    var description: String { get }
}

protocol CustomDebugStringConvertible {
    var debugDescription: String { get }
}

protocol LosslessStringConvertible: CustomStringConvertible {
    init?(_ description: String)
}

protocol TextOutputStream {
    mutating func write(_ string: String)
}

protocol TextOutputStreamable {
    func write<Target: TextOutputStream>(to target: inout Target)
}

protocol CustomReflectable {
    var customMirror: Mirror { get }
}
