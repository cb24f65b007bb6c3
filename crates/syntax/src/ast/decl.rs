use std::rc::Rc;

use bitflags::bitflags;
use tcc_diagnostics::{Span, Symbol};

use super::{Arg, Block, Expr, Generics, Ident, ParamType, Pattern, Throws, TypeExpr};

#[derive(Clone, Debug)]
pub struct Decl {
    pub prefix: Rc<DeclPrefix>,
    pub kind: DeclKind,
    /// Attributes and modifiers included.
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct DeclPrefix {
    pub attributes: Vec<Attribute>,
    pub modifiers: Modifiers,
    pub access: Option<Access>,
    /// `private(set)`
    pub setter_access: Option<Access>,
    pub ownership: Ownership,
}

/// `@Name<Args>(arguments)`. The arguments of `@available`, `@_specialize` and `@objc` are skipped, but for the
/// `unavailable` of `@available(*, unavailable)`.
#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Ident,
    pub generic_args: Vec<TypeExpr>,
    pub args: Vec<Arg>,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Modifiers: u16 {
        const STATIC = 1;
        const CLASS = 1 << 1;
        const FINAL = 1 << 2;
        const OVERRIDE = 1 << 3;
        const MUTATING = 1 << 4;
        const NONMUTATING = 1 << 5;
        const REQUIRED = 1 << 6;
        const CONVENIENCE = 1 << 7;
        const LAZY = 1 << 8;
        const INDIRECT = 1 << 9;
        const PREFIX = 1 << 10;
        const POSTFIX = 1 << 11;
        const INFIX = 1 << 12;
        const DYNAMIC = 1 << 13;
    }
}

/// `package`, `public` and `open` are `Public`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Private,
    FilePrivate,
    Internal,
    Public,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ownership {
    #[default]
    Strong,
    Weak,
    Unowned,
}

#[derive(Clone, Debug)]
pub enum DeclKind {
    /// The first part of the module's path.
    Import(Ident),
    /// `var a = 1, b = 2`. In `var x, y: Int` the parser gives `x` the annotation too.
    Var {
        is_mutable: bool,
        bindings: Vec<Rc<Binding>>,
    },
    /// A function, operator function, `init` or `deinit`, the last two by those names.
    Func(Rc<Func>),
    Subscript(Rc<Subscript>),
    Nominal(Rc<Nominal>),
    Extension(Rc<Extension>),
    Cases(Vec<Rc<EnumCase>>),
    TypeAlias(Rc<TypeAlias>),
    AssociatedType(Rc<AssociatedType>),
    /// Its one modifier is `prefix`, `postfix` or `infix`.
    Operator {
        name: Ident,
        group: Option<Ident>,
    },
    PrecedenceGroup(Rc<PrecedenceGroup>),
}

#[derive(Debug)]
pub struct Binding {
    /// Names, `_` and tuples of them; not wrapped in a `Binding` expression.
    pub pattern: Pattern,
    pub annotation: Option<TypeExpr>,
    pub value: Option<Expr>,
    pub accessors: Vec<Accessor>,
}

/// A bare body is a `Get`.
#[derive(Clone, Debug)]
pub struct Accessor {
    pub kind: AccessorKind,
    pub modifiers: Modifiers,
    /// `set(name)`
    pub param: Option<Ident>,
    pub throws: Throws,
    /// `None` in a protocol.
    pub body: Option<Block>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AccessorKind {
    Get,
    Set,
    WillSet,
    DidSet,
    /// `_address`, in the library: gives an `UnsafeMutablePointer` through which the value is changed in place.
    Address,
    /// `_take`, in the library: moves the value out, to be changed without a copy and then given back to `set`.
    Take,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FuncKind {
    Plain,
    Operator,
    Init,
    /// `init?` or `init!`
    FailableInit {
        is_implicitly_unwrapped: bool,
    },
    Deinit,
}

#[derive(Debug)]
pub struct Func {
    pub kind: FuncKind,
    pub name: Ident,
    pub generics: Generics,
    pub params: Vec<Param>,
    pub throws: Throws,
    pub result: Option<TypeExpr>,
    /// `None` in a protocol, and for the library's builtins. The checker complains elsewhere.
    pub body: Option<Block>,
}

#[derive(Clone, Debug)]
pub struct Param {
    /// What callers write, by Swift's rules: none for `_`, for an operator, or for a subscript's single name.
    pub label: Option<Symbol>,
    /// May be `_`; it is for an unlabelled payload.
    pub name: Ident,
    pub ty: ParamType,
    pub default: Option<Expr>,
}

#[derive(Debug)]
pub struct Subscript {
    /// The keyword `subscript`.
    pub name: Ident,
    pub generics: Generics,
    pub params: Vec<Param>,
    pub result: TypeExpr,
    pub accessors: Vec<Accessor>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NominalKind {
    Struct,
    Enum,
    Class,
    Protocol,
}

#[derive(Debug)]
pub struct Nominal {
    pub kind: NominalKind,
    pub name: Ident,
    pub generics: Generics,
    /// A protocol's `class` is spelled `AnyObject` here. `@unchecked` and `@retroactive` are dropped.
    pub inherits: Vec<TypeExpr>,
    pub members: Vec<Decl>,
}

#[derive(Debug)]
pub struct Extension {
    pub extended: TypeExpr,
    pub inherits: Vec<TypeExpr>,
    /// Only ever a `where` clause.
    pub generics: Generics,
    pub members: Vec<Decl>,
}

#[derive(Debug)]
pub struct EnumCase {
    pub name: Ident,
    pub payload: Vec<Param>,
    pub raw_value: Option<Expr>,
}

#[derive(Debug)]
pub struct TypeAlias {
    pub name: Ident,
    pub generics: Generics,
    pub ty: TypeExpr,
}

#[derive(Debug)]
pub struct AssociatedType {
    pub name: Ident,
    pub inherits: Vec<TypeExpr>,
    pub default: Option<TypeExpr>,
    /// Only ever a `where` clause.
    pub generics: Generics,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Associativity {
    #[default]
    None,
    Left,
    Right,
}

#[derive(Debug)]
pub struct PrecedenceGroup {
    pub name: Ident,
    pub associativity: Associativity,
    pub is_assignment: bool,
    pub higher_than: Vec<Ident>,
    pub lower_than: Vec<Ident>,
}
