// The text of any value. Every test here is settled by the type, so printing a type reaches only what that type needs.

/// The two forms of text are told apart by type, so that a program has only the ones that it uses.
enum _PrintedForm {}
enum _DebugForm {}

func _description<T>(of value: T) -> String {
    var text: String = ""
    _describe(value, &text)
    return text
}

extension String {
    init<Subject>(describing instance: Subject) {
        // Of these, only `description` leaves out the sign of a NaN.
        self = _isPrimitiveFloat(Subject.self) ? _floatDescription(instance) : _description(of: instance)
    }

    @_disfavoredOverload init<Subject>(reflecting subject: Subject) {
        self = ""
        _debugDescribe(subject, &self)
    }
}

/// Appends what `print` shows.
@_opens @inline(__always) func _describe<T>(_ value: T, _ text: inout String) {
    if _isSameType(T.self, String.self) {
        _stringAppend(&text, _same(value))
    } else if _isPrimitiveInteger(T.self) || _isPrimitiveFloat(T.self) {
        _appendNumber(value, &text)
    } else {
        _describeOther(value, &text)
    }
}

func _describeOther<T>(_ value: T, _ text: inout String) {
    if _isOptional(T.self) {
        _callUnchecked("_appendDebugDescription", value, &text)
    } else if T.self is any TextOutputStreamable.Type {
        _callUnchecked("_appendStreamed", value, &text)
    } else if T.self is any CustomStringConvertible.Type {
        _callUnchecked("_appendDescription", value, &text)
    } else if T.self is any CustomDebugStringConvertible.Type {
        _callUnchecked("_appendDebugDescription", value, &text)
    } else {
        _describeStructure(value, _PrintedForm.self, &text)
    }
}

/// Appends what `debugPrint` shows, which is also how the parts of other values are shown.
@_opens func _debugDescribe<T>(_ value: T, _ text: inout String) {
    if _isPrimitiveInteger(T.self) || _isPrimitiveFloat(T.self) {
        _appendNumber(value, &text)
    } else if T.self is any CustomDebugStringConvertible.Type {
        _callUnchecked("_appendDebugDescription", value, &text)
    } else if T.self is any CustomStringConvertible.Type {
        _callUnchecked("_appendDescription", value, &text)
    } else if T.self is any TextOutputStreamable.Type {
        _callUnchecked("_appendStreamed", value, &text)
    } else {
        _describeStructure(value, _DebugForm.self, &text)
    }
}

func _appendStreamed<T: TextOutputStreamable>(_ value: T, _ text: inout String) { value.write(to: &text) }

// These three are not inlined, as each interpolation of a collection would otherwise hold a copy of a loop.

@inline(never) func _appendDescription<T: CustomStringConvertible>(_ value: T, _ text: inout String) {
    _stringAppend(&text, value.description)
}

@inline(never) func _appendDebugDescription<T: CustomDebugStringConvertible>(_ value: T, _ text: inout String) {
    _stringAppend(&text, value.debugDescription)
}

/// For a type with no text of its own. The debug form names the module of a type.
@inline(never) func _describeStructure<T, Form>(_ value: T, _: Form.Type, _ text: inout String) {
    if _isTuple(T.self) {
        _describeParts(value, &text)
    } else if _isStruct(T.self) && !(T.self is any CustomReflectable.Type && _hidesStructure(value)) {
        if _isSameType(Form.self, _DebugForm.self) {
            text += _nameOfType(T.self, qualified: true)
        } else {
            text += _nameOfType(T.self, qualified: false)
        }
        _describeParts(value, &text)
    } else if _isEnum(T.self) {
        if _isSameType(Form.self, _DebugForm.self) { text += _nameOfType(T.self, qualified: true) + "." }
        text += _caseName(value)
        var printer = _PayloadPrinter(text: _move(&text))
        _visitChildren(of: value, &printer)
        text = printer.text
    } else if _isMetatype(T.self) && _isSameType(Form.self, _DebugForm.self) {
        text += _nameOfMetatype(value, qualified: true)
    } else if _isMetatype(T.self) {
        text += _nameOfMetatype(value, qualified: false)
    } else if _isFunction(T.self) {
        text += "(Function)"
    } else {
        text += _nameOfType(T.self, qualified: true)
    }
}

func _hidesStructure<T>(_ value: T) -> Bool { _mirror(of: value).displayStyle != .struct }

func _describeParts<T>(_ value: T, _ text: inout String) {
    var printer = _PartPrinter(text: _move(&text), separator: "")
    printer.text += "("
    if T.self is any CustomReflectable.Type {
        _callUnchecked("_visitMirroredChildren", value, &printer)
    } else {
        _visitChildren(of: value, &printer)
    }
    printer.text += ")"
    text = printer.text
}

func _visitMirroredChildren<T: CustomReflectable>(_ value: T, _ printer: inout _PartPrinter) {
    for child in value.customMirror._children { printer._visit(child.label ?? "", child.value) }
}

struct _PartPrinter: _Visitor {
    var text: String
    var separator: String

    mutating func _visit<Child>(_ label: String, _ child: Child) {
        start(label)
        _debugDescribe(child, &text)
    }

    @inline(never) mutating func start(_ label: String) {
        text += separator
        separator = ", "
        if label._size == 0 { return }
        text += label
        text += ": "
    }
}

struct _PayloadPrinter: _Visitor {
    var text: String

    mutating func _visit<Child>(_ label: String, _ child: Child) {
        if !_isTuple(Child.self) { text += "(" }
        _debugDescribe(child, &text)
        if !_isTuple(Child.self) { text += ")" }
    }
}
