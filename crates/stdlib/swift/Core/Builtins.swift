// What the compiler gives the library. Names that start with an underscore are hidden from programs.
//
// Attributes
//   @_primitive("i64")  on an empty struct: i8...i64, u8...u64, f32, f64, bool, address or buffer.
//   @_builtin("name")   on a function, method or initializer without a body: the operation itself, at every call.
//                       Its operands are the receiver (unless static) and then the arguments.
//   @_extern("symbol")  on a function without a body: a runtime or C function. A struct or tuple is passed as its
//                       scalars and references in order, each a C argument and borrowed; `inout` is an address.
//                       The result may be up to two words, and is owned. Add @_pure if it depends on nothing else.
//   @_transparent       inlined at every level. On a property or subscript, it is for each accessor.
//   @_cold              rarely runs, and is never inlined.
//   @_opens             if the first generic parameter is an existential or a class, it stands for the dynamic type
//                       of the one argument of that type. Every metatype in an existential is opened as `Any.Type`.
//   @_collects("start") or "add" or "finish": a step in building an array, which loop-fusion may do without.
//   @_reallocates       leaves a unique buffer at the address, and changes none that is shared; licm relies on it.
//   @_unshares          takes a buffer and gives a new one with the same elements; hoist-uniqueness may call it early.
//   @_unboxes           takes `Any...`. Once checked, a call goes to the `@_unboxed` overload that has a generic
//                       parameter for each item, if there is one.
//   @_disfavoredOverload  loses to any other overload that fits.
//
// Operations for @_builtin on numbers, as the SIL instructions of these names:
//   add subtract multiply divide remainder, wrapping_add wrapping_subtract wrapping_multiply,
//   unchecked_add unchecked_subtract unchecked_multiply unchecked_divide unchecked_remainder,
//   add_overflows subtract_overflows multiply_overflows multiply_high, and or xor shift_left shift_right,
//   equal not_equal less less_or_equal greater greater_or_equal (also on Bool, addresses and references),
//   not count_ones leading_zeros trailing_zeros byte_swap (each gives its operand's type),
//   negate abs square_root floor ceiling truncate round_away round_even (floating point),
//   convert convert_checked convert_bits (to the result type), identity.
// With the suffix _assign, a binary operation takes its first operand inout: add_assign is `+=`.
// and_then, or_else and coalesce are `&&`, `||` and `??`; type_of is `type(of:)`.
//
// A condition that a builtin below decides for a type is folded as the code is specialized, through `!`, `&&` and `||`
// too, as are `is`, `as?` and `T.self == U.self` where the types settle them. The dead branch is never specialized.

@_primitive("address") struct _Address {}

/// A counted reference to a count, a capacity and elements. When it dies, so do its first `count` elements.
@_primitive("buffer") struct _Buffer<Element> {}

// MARK: Traps

/// The message must be a literal.
@_builtin("check") func _check(_ condition: Bool, _ message: StaticString)
@_builtin("trap") func _trap(_ message: StaticString) -> Never
@_builtin("check_index") func _checkIndex(_ index: Int, _ count: Int)
@_builtin("unreachable") func _unreachable() -> Never
/// A C string, `FILE:LINE`, for the innermost user code that is running.
@_builtin("location") func _location() -> _Address
/// True at -Onone only.
@_builtin("asserts_enabled") func _assertsAreEnabled() -> Bool

// MARK: Buffers

@_builtin("buffer_allocate") func _allocateBuffer<T>(capacity: Int) -> _Buffer<T>
/// Shared and never unique, with a capacity of zero.
@_builtin("buffer_empty") func _emptyBuffer<T>() -> _Buffer<T>
@_builtin("buffer_count") func _count<T>(of buffer: _Buffer<T>) -> Int
@_builtin("buffer_capacity") func _capacity<T>(of buffer: _Buffer<T>) -> Int
@_builtin("buffer_set_count") func _setCount<T>(of buffer: _Buffer<T>, to count: Int)
/// A copy of an element. Like the three after it, it does not check the index.
@_builtin("buffer_load") func _element<T>(of buffer: _Buffer<T>, at index: Int) -> T
@_builtin("buffer_take") func _takeElement<T>(of buffer: _Buffer<T>, at index: Int) -> T
@_builtin("buffer_store") func _storeElement<T>(of buffer: _Buffer<T>, at index: Int, _ value: T)
@_builtin("buffer_init") func _initializeElement<T>(of buffer: _Buffer<T>, at index: Int, _ value: T)
/// An address does not keep its buffer alive, and a value dies at its last use: unless the buffer stays in an inout
/// variable meanwhile, call `_keepAlive` after the last use of the address.
@_builtin("buffer_address") func _address<T>(of buffer: _Buffer<T>, at index: Int) -> _Address
@_builtin("keep_alive") func _keepAlive<T>(_ value: T)
/// For a buffer, class or optional class. An uncounted word is never unique.
@_builtin("is_unique") func _isUnique<T>(_ reference: inout T) -> Bool
/// Marks a class's objects as having their count or address observed, so that they live as long as in Swift.
@_builtin("observe_count") func _observeCount<T>(of: T.Type)

// MARK: Memory

@_builtin("load") func _load<T>(_ address: _Address) -> T
@_builtin("take") func _take<T>(_ address: _Address) -> T
@_builtin("store") func _store<T>(_ address: _Address, _ value: T)
@_builtin("init") func _initialize<T>(_ address: _Address, _ value: T)
@_builtin("offset") func _offset<T>(_ address: _Address, by count: Int, of: T.Type) -> _Address
/// Valid while the inout parameter given here is.
@_builtin("address_of") func _addressOf<T>(_ value: inout T) -> _Address
/// Moves a variable's value out. It must be assigned again before it is read.
@_builtin("move") func _move<T>(_ value: inout T) -> T
/// All zeros: a placeholder that may be overwritten or dropped.
@_builtin("zero") func _zero<T>() -> T
@_builtin("size") func _size<T>(of: T.Type) -> Int
@_builtin("stride") func _stride<T>(of: T.Type) -> Int
@_builtin("alignment") func _alignment<T>(of: T.Type) -> Int
/// Between scalars of one size, addresses, references and metatypes included.
@_builtin("convert_bits") func _bits<T, U>(_ value: T) -> U
/// For types that turn out to be the same, or to be functions that differ only in whether they escape.
@_builtin("identity") func _same<T, U>(_ value: T) -> U
@_builtin("convert") func _convert<T, U>(_ value: T) -> U
@_builtin("convert_checked") func _convertChecked<T, U>(_ value: T) -> U
@_builtin("select") func _select<T>(_ condition: Bool, _ then: T, _ otherwise: T) -> T

// MARK: Types

@_builtin("is_trivial") func _isTrivial<T>(_: T.Type) -> Bool
@_builtin("is_same_type") func _isSameType<T, U>(_: T.Type, _: U.Type) -> Bool
@_builtin("is_primitive_integer") func _isPrimitiveInteger<T>(_: T.Type) -> Bool
@_builtin("is_primitive_float") func _isPrimitiveFloat<T>(_: T.Type) -> Bool
@_builtin("is_signed") func _isSigned<T>(_: T.Type) -> Bool
@_builtin("is_struct") func _isStruct<T>(_: T.Type) -> Bool
@_builtin("is_enum") func _isEnum<T>(_: T.Type) -> Bool
@_builtin("is_class") func _isClass<T>(_: T.Type) -> Bool
@_builtin("is_tuple") func _isTuple<T>(_: T.Type) -> Bool
@_builtin("is_optional") func _isOptional<T>(_: T.Type) -> Bool
@_builtin("is_function") func _isFunction<T>(_: T.Type) -> Bool
@_builtin("is_metatype") func _isMetatype<T>(_: T.Type) -> Bool
@_builtin("is_existential") func _isExistential<T>(_: T.Type) -> Bool
/// As Swift prints the type: `Array<Int>`, or qualified, `Swift.Array<Swift.Int>`. `qualified` must be a literal.
@_builtin("type_name") func _nameOfType<T>(_: T.Type, qualified: Bool) -> String
/// The same for the type that a metatype value holds; `T` is a metatype.
@_builtin("metatype_name") func _nameOfMetatype<T>(_ value: T, qualified: Bool) -> String
/// The position of an enum value's case.
@_builtin("case_index") func _caseIndex<T>(_ value: T) -> Int
/// The number that Swift gives the case: those with a payload come first.
@_builtin("case_tag") func _caseTag<T>(_ value: T) -> Int
@_builtin("case_name") func _caseName<T>(_ value: T) -> String

/// Is shown the parts of a value.
protocol _Visitor {
    /// The label is empty for a part with none.
    mutating func _visit<Child>(_ label: String, _ child: Child)
}

/// Shows a struct's or class's own stored properties, a tuple's elements, or an enum's payload. That is one child
/// labelled with the case: a tuple if it has several parts or a label, even a tuple of one.
@_builtin("visit_children") func _visitChildren<T, V: _Visitor>(of value: T, _ visitor: inout V)
/// Shows an object, with no label, as its class's superclass. It does nothing for a type with none.
@_builtin("visit_superclass") func _visitSuperclass<T, V: _Visitor>(of value: T, _ visitor: inout V)
/// Shows the value as a `T` to `visitor._visit`; for an existential or class, as its dynamic type.
@_opens func _visitOpened<T, V: _Visitor>(_ value: T, _ label: String, _ visitor: inout V) {
    visitor._visit(label, value)
}
/// Calls the global function named by the literal with the value and the inout state, without checking that `T` meets
/// that function's one generic parameter's bounds. Guard it with `T.self is any P.Type`.
@_builtin("call_unchecked") func _callUnchecked<T, State>(_ name: StaticString, _ value: T, _ state: inout State)
