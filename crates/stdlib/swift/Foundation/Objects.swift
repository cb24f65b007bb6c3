// `NSObject`, and errors as Foundation describes them.

protocol NSObjectProtocol: AnyObject {
    var description: String { get }
    var hash: Int { get }
    func isEqual(_ object: Any?) -> Bool
}

class NSObject: NSObjectProtocol, Hashable, CustomStringConvertible, CustomDebugStringConvertible {
    init() {}

    var description: String { "<\(type(of: self)): \(_describeAddress(_bits(self)))>" }
    var debugDescription: String { description }
    var hash: Int { ObjectIdentifier(self).hashValue }
    func isEqual(_ object: Any?) -> Bool { object as? NSObject === self }

    func copy() -> Any {
        guard let copyable = self as? any NSCopying else { return self }
        return copyable.copy(with: nil)
    }

    static func == (lhs: NSObject, rhs: NSObject) -> Bool { lhs.isEqual(rhs) }
    final func hash(into hasher: inout Hasher) { hasher.combine(hash) }
}

struct NSZone {}

protocol NSCopying {
    func copy(with zone: NSZone?) -> Any
}

extension NSCopying {
    func copy() -> Any { copy(with: nil) }
}

final class NSNull: NSObject {
    override var description: String { "<null>" }
    override var hash: Int { 0 }
    override func isEqual(_ object: Any?) -> Bool { object is NSNull }
}

struct ObjCBool: ExpressibleByBooleanLiteral, CustomStringConvertible {
    let boolValue: Bool

    init(_ value: Bool) { boolValue = value }
    init(booleanLiteral value: Bool) { boolValue = value }

    var description: String { boolValue.description }
}

typealias NSInteger = Int
var NSNotFound: Int { Int.max }

// MARK: Errors

var NSCocoaErrorDomain: String { "NSCocoaErrorDomain" }
var NSLocalizedDescriptionKey: String { "NSLocalizedDescription" }
var NSLocalizedFailureReasonErrorKey: String { "NSLocalizedFailureReason" }

class NSError: NSObject, Error {
    let domain: String
    let code: Int
    let userInfo: [String: Any]
    var _reason: String?

    init(domain: String, code: Int, userInfo: [String: Any]? = nil) {
        self.domain = domain
        self.code = code
        self.userInfo = userInfo ?? [:]
        _reason = nil
        super.init()
    }

    var localizedFailureReason: String? { userInfo[NSLocalizedFailureReasonErrorKey] as? String ?? _reason }

    var localizedDescription: String {
        userInfo[NSLocalizedDescriptionKey] as? String ?? _failureDescription(localizedFailureReason, domain, code)
    }

    override var description: String { "Error Domain=\(domain) Code=\(code) \"\(localizedFailureReason ?? "(null)")\"" }
}

func _failureDescription(_ reason: String?, _ domain: String, _ code: Int) -> String {
    "The operation could not be completed. " + (reason ?? "(\(domain) error \(code).)")
}

protocol LocalizedError: Error {
    var errorDescription: String? { get }
    var failureReason: String? { get }
    var recoverySuggestion: String? { get }
    var helpAnchor: String? { get }
}

extension LocalizedError {
    var errorDescription: String? { nil }
    var failureReason: String? { nil }
    var recoverySuggestion: String? { nil }
    var helpAnchor: String? { nil }
}

extension Error {
    var localizedDescription: String { _localizedDescription(self) }
}

@_opens func _localizedDescription<T>(_ error: T) -> String {
    if T.self is NSError.Type {
        let object: NSError = _bits(error)
        return object.localizedDescription
    }
    let localized: (any LocalizedError)? = error as? any LocalizedError
    return localized?.errorDescription
        ?? _failureDescription(localized?.failureReason, _nameOfType(T.self, qualified: true), _errorCode(error))
}

/// What `error as NSError` gives.
func _bridgedError(_ error: any Error) -> NSError { _makeNSError(error, error.localizedDescription) }

@_opens func _makeNSError<T>(_ error: T, _ description: String) -> NSError {
    if T.self is NSError.Type { return _bits(error) }
    let userInfo: [String: Any] = T.self is any LocalizedError.Type ? [NSLocalizedDescriptionKey: description] : [:]
    return NSError(domain: _nameOfType(T.self, qualified: true), code: _errorCode(error), userInfo: userInfo)
}

/// An integer raw value if there is one. Otherwise Swift numbers an enum's cases with payloads before the others.
func _errorCode<T>(_ error: T) -> Int {
    var code: Int? = nil
    if T.self is any RawRepresentable.Type { _callUnchecked("_getIntegerRawValue", error, &code) }
    if _isEnum(T.self) { return code ?? _caseTag(error) } else { return code ?? 1 }
}

func _getIntegerRawValue<T: RawRepresentable>(_ value: T, _ code: inout Int?) {
    if _isPrimitiveInteger(T.RawValue.self) { code = _convert(value.rawValue) as Int }
}
