// Looking at the parts of a value.

struct Mirror: CustomStringConvertible {
    typealias Child = (label: String?, value: Any)
    typealias Children = AnyCollection<(label: String?, value: Any)>

    enum DisplayStyle {
        case `struct`, `class`, `enum`, tuple, optional, collection, dictionary, set
    }

    enum AncestorRepresentation {
        case generated
        case customized(() -> Mirror)
        case suppressed
    }

    let subjectType: Any.Type
    let _children: [(label: String?, value: Any)]
    let displayStyle: Mirror.DisplayStyle?
    /// At most one; a struct cannot hold an optional of itself.
    let _ancestors: [Mirror]

    init(reflecting subject: Any) { self = _mirror(of: subject) }

    init<Subject, C: Collection>(
        _ subject: Subject, children: C, displayStyle: Mirror.DisplayStyle? = nil,
        ancestorRepresentation: Mirror.AncestorRepresentation = .generated
    ) where C.Element == (label: String?, value: Any) {
        var finder = _AncestorFinder(mirrors: [])
        switch ancestorRepresentation {
        case .generated: _visitSuperclass(of: subject, &finder)
        case .customized(let make): finder.mirrors = [make()]
        case .suppressed: break
        }
        subjectType = Subject.self
        _children = Array(children)
        self.displayStyle = displayStyle
        _ancestors = finder.mirrors
    }

    init<Subject>(
        _ subject: Subject, children: KeyValuePairs<String, Any>, displayStyle: Mirror.DisplayStyle? = nil,
        ancestorRepresentation: Mirror.AncestorRepresentation = .generated
    ) {
        var labeled: [(label: String?, value: Any)] = []
        for pair in children { labeled.append((label: pair.key, value: pair.value)) }
        self.init(
            subject, children: labeled, displayStyle: displayStyle, ancestorRepresentation: ancestorRepresentation)
    }

    init<Subject, C: Collection>(
        _ subject: Subject, unlabeledChildren: C, displayStyle: Mirror.DisplayStyle? = nil,
        ancestorRepresentation: Mirror.AncestorRepresentation = .generated
    ) {
        var unlabeled: [(label: String?, value: Any)] = []
        for child in unlabeledChildren { unlabeled.append((label: nil, value: child)) }
        self.init(
            subject, children: unlabeled, displayStyle: displayStyle, ancestorRepresentation: ancestorRepresentation)
    }

    var children: Mirror.Children { Mirror.Children(_children) }
    var superclassMirror: Mirror? { _ancestors.first }
    var description: String { "Mirror for \(subjectType)" }

    func descendant(_ first: any MirrorPath, _ rest: any MirrorPath...) -> Any? {
        var found: Any? = first._child(of: self)
        for step in rest {
            guard let parent = found else { return nil }
            found = step._child(of: Mirror(reflecting: parent))
        }
        return found
    }
}

protocol MirrorPath {
    func _child(of mirror: Mirror) -> Any?
}

extension Int: MirrorPath {
    func _child(of mirror: Mirror) -> Any? {
        if !mirror._children.indices.contains(self) { return nil }
        return mirror._children[self].value
    }
}

extension String: MirrorPath {
    func _child(of mirror: Mirror) -> Any? { mirror._children.first(where: { $0.label == self })?.value }
}

@_opens func _mirror<T>(of subject: T) -> Mirror {
    if T.self is any CustomReflectable.Type {
        var custom: Mirror? = nil
        _callUnchecked("_getCustomMirror", subject, &custom)
        return custom!
    } else if _isPrimitiveInteger(T.self) || _isPrimitiveFloat(T.self) || T.self is any _Childless.Type
        || _isFunction(T.self) || _isMetatype(T.self)
    {
        return Mirror(subject, children: _ChildCollector(children: []).children)
    } else {
        return _generatedMirror(of: subject)
    }
}

func _generatedMirror<T>(of subject: T) -> Mirror {
    var collector = _ChildCollector(children: [])
    _visitChildren(of: subject, &collector)
    return Mirror(subject, children: collector.children, displayStyle: _displayStyle(of: T.self))
}

struct _AncestorFinder: _Visitor {
    var mirrors: [Mirror]

    mutating func _visit<Child>(_ label: String, _ child: Child) { mirrors.append(_generatedMirror(of: child)) }
}

func _displayStyle<T>(of _: T.Type) -> Mirror.DisplayStyle {
    if _isOptional(T.self) { return .optional }
    if _isEnum(T.self) { return .enum }
    if _isTuple(T.self) { return .tuple }
    return _isClass(T.self) ? .class : .struct
}

func _getCustomMirror<T: CustomReflectable>(_ subject: T, _ mirror: inout Mirror?) { mirror = subject.customMirror }

struct _ChildCollector: _Visitor {
    var children: [(label: String?, value: Any)]

    mutating func _visit<Child>(_ label: String, _ child: Child) { add(label, child) }

    mutating func add(_ label: String, _ child: Any) {
        children.append((label: label.isEmpty ? ".\(children.count)" : label, value: child))
    }
}

/// A type whose stored properties are no one's business.
protocol _Childless {}

extension Bool: _Childless {}
extension String: _Childless {}
extension Substring: _Childless {}
extension Character: _Childless {}
extension StaticString: _Childless {}
extension Unicode.Scalar: _Childless {}

extension Array: CustomReflectable {
    var customMirror: Mirror { Mirror(self, unlabeledChildren: self, displayStyle: .collection) }
}

extension ArraySlice: CustomReflectable {
    var customMirror: Mirror { Mirror(self, unlabeledChildren: self, displayStyle: .collection) }
}

extension ContiguousArray: CustomReflectable {
    var customMirror: Mirror { Mirror(self, unlabeledChildren: self, displayStyle: .collection) }
}

extension Set: CustomReflectable {
    var customMirror: Mirror { Mirror(self, unlabeledChildren: self, displayStyle: .set) }
}

extension Dictionary: CustomReflectable {
    var customMirror: Mirror { Mirror(self, unlabeledChildren: self, displayStyle: .dictionary) }
}
