use std::rc::Rc;

use tcc_diagnostics::{Span, Symbol};

use super::{Block, Ident, Ownership, ParamType, Stmt, Throws, TypeExpr};

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: Rc<ExprKind>,
    pub span: Span,
}

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Self {
        Self { kind: Rc::new(kind), span }
    }
}

#[derive(Debug)]
pub enum ExprKind {
    /// The digits, without prefix or underscores. A prefix `-` whose whole operand is a number is part of it.
    Integer {
        digits: Symbol,
        radix: u32,
        is_negative: bool,
    },
    Float(f64),
    Bool(bool),
    Nil,
    /// With escapes and indentation already dealt with.
    String(Rc<str>),
    Interpolation(Vec<Segment>),
    Magic(Magic),
    Array(Vec<Expr>),
    Dictionary(Vec<(Expr, Expr)>),
    /// Also `self`, `Self`, `Any`, `$0`, `$projection`, and an operator used as a value.
    Name(NameRef),
    Super,
    /// `_`
    Discard,
    /// `base.name`. The name may be `init`, `self`, `Type` or a tuple index such as `0`.
    Member(Expr, NameRef),
    /// `.name`
    ImplicitMember(NameRef),
    Paren(Expr),
    Tuple(Vec<Arg>),
    /// Trailing closures come last among the arguments.
    Call(Expr, Vec<Arg>),
    Subscript(Expr, Vec<Arg>),
    Prefix(Ident, Expr),
    Postfix(Ident, Expr),
    /// Operands and infix operators in the order written; precedence needs declarations, so the checker folds them.
    Sequence(Expr, Vec<Infix>),
    /// `&place`
    InOut(Expr),
    /// `value!`
    ForceUnwrap(Expr),
    /// `value?`. The checker finds where the chain ends.
    BindOptional(Expr),
    /// Covers everything to its right, infix operators included.
    Try(TryKind, Expr),
    Closure(Rc<Closure>),
    /// `\Root.a.b?[0]`: the root type, if written, is the first name with its generic arguments, or `[T]`.
    KeyPath(Option<TypeExpr>, Vec<KeyPathStep>),
    /// An `if` or `switch` used as a value.
    Statement(Stmt),
    /// A type that cannot be read as an expression, such as `any P` or `(Int) -> Int`. `[Int]` and `Int?` can.
    Type(TypeExpr),
    /// `let p` or `var p`, within a pattern only.
    Binding {
        is_mutable: bool,
        pattern: Expr,
    },
    /// `is T`, within a pattern only.
    IsType(TypeExpr),
}

#[derive(Clone, Debug)]
pub struct NameRef {
    pub ident: Ident,
    /// `Name<Args>`
    pub generic_args: Vec<TypeExpr>,
    /// `name(a:_:)`
    pub labels: Option<Vec<Option<Symbol>>>,
}

impl From<Ident> for NameRef {
    fn from(ident: Ident) -> Self {
        Self { ident, generic_args: Vec::new(), labels: None }
    }
}

#[derive(Clone, Debug)]
pub struct Arg {
    /// `_:` is no label.
    pub label: Option<Ident>,
    pub value: Expr,
    pub is_trailing: bool,
}

#[derive(Clone, Debug)]
pub enum Segment {
    Text(Rc<str>),
    Value(Vec<Arg>, Span),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Magic {
    /// `#file` and `#fileID`
    File,
    FilePath,
    Line,
    Column,
    Function,
}

#[derive(Clone, Debug)]
pub enum Infix {
    /// An operator or `=`, and its right operand.
    Operator(Ident, Expr),
    /// `? then : otherwise`, where `otherwise` is one operand.
    Ternary {
        then: Expr,
        otherwise: Expr,
    },
    Cast(CastKind, TypeExpr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastKind {
    Is,
    As,
    /// `as?`
    Conditional,
    /// `as!`
    Forced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TryKind {
    Propagate,
    /// `try?`
    Optional,
    /// `try!`
    Forced,
}

#[derive(Clone, Debug)]
pub enum KeyPathStep {
    Member(Ident),
    Subscript(Vec<Arg>, Span),
    BindOptional(Span),
    ForceUnwrap(Span),
}

#[derive(Debug)]
pub struct Closure {
    pub captures: Vec<Capture>,
    /// `None` without `in`, or with only a capture list before it.
    pub params: Option<Vec<ClosureParam>>,
    /// One more than the highest `$n` in the body, outside nested closures; zero with none.
    pub anonymous_params: usize,
    pub throws: Throws,
    pub result: Option<TypeExpr>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct ClosureParam {
    /// May be `_`.
    pub name: Ident,
    pub ty: Option<ParamType>,
}

#[derive(Clone, Debug)]
pub struct Capture {
    pub ownership: Ownership,
    pub name: Ident,
    /// `[name = value]`
    pub value: Option<Expr>,
}
