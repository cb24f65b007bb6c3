//! The typed AST: names resolved, sugar removed and conversions explicit. Generic code is still generic.

use std::rc::Rc;

use tcc_diagnostics::{Span, Symbol};
pub use tcc_syntax::ast::TryKind;

use crate::{DeclId, DeclRef, GenericParam, LocalId, Ty};

/// The code of a function, accessor, closure or initial value, or the top-level code.
#[derive(Debug)]
pub struct Body {
    /// `self`: a metatype in a static member. In an initializer, the value being made.
    pub receiver: Option<LocalId>,
    /// In an initializer, the metatype that it was called on.
    pub constructed_type: Option<LocalId>,
    pub params: Vec<LocalId>,
    /// `Void` in an initializer, where `return` gives `self` and `return nil` is [`StmtKind::Fail`].
    pub result: Ty,
    pub throws: bool,
    /// A lone expression has become a `Return`. An initializer that does not delegate starts by assigning each
    /// initial value; a subclass's ends with the `super.init()` that Swift implies.
    pub block: Block,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub stmts: Vec<Stmt>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

/// Names a statement that `break` or `continue` may aim at; unique in the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target(pub u32);

#[derive(Clone, Debug)]
pub enum StmtKind {
    Expr(Expr),
    /// The pattern cannot fail. With no value its locals await assignment.
    Let(Pattern, Option<Expr>),
    /// Where a local function is declared. It may be called earlier in its block.
    Func(DeclId),
    Return(Option<Expr>),
    /// `return nil` in an initializer.
    Fail,
    /// Gives its value to the innermost [`ExprKind::Block`].
    Yield(Expr),
    /// The value is an `any Error`.
    Throw(Expr),
    Break(Target),
    Continue(Target),
    Fallthrough,
    Defer(Block),
    If {
        target: Target,
        conditions: Vec<Condition>,
        then: Block,
        otherwise: Option<Block>,
    },
    Guard {
        conditions: Vec<Condition>,
        otherwise: Block,
    },
    While {
        target: Target,
        conditions: Vec<Condition>,
        body: Block,
    },
    Repeat {
        target: Target,
        body: Block,
        condition: Expr,
    },
    For(Box<ForIn>),
    Switch {
        target: Target,
        subject: Expr,
        cases: Vec<Case>,
    },
    /// The catches match an `any Error`; one that none matches goes on outward.
    Do {
        target: Target,
        body: Block,
        catches: Vec<Case>,
    },
}

impl StmtKind {
    /// The blocks that it branches to or repeats.
    pub(crate) fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        let (first, second, cases) = match self {
            Self::If { then, otherwise, .. } => (Some(then), otherwise.as_mut(), &mut [][..]),
            Self::Guard { otherwise: body, .. } | Self::While { body, .. } | Self::Repeat { body, .. } => {
                (Some(body), None, &mut [][..])
            }
            Self::For(each) => (Some(&mut each.body), None, &mut [][..]),
            Self::Switch { cases, .. } => (None, None, &mut cases[..]),
            Self::Do { body, catches, .. } => (Some(body), None, &mut catches[..]),
            _ => (None, None, &mut [][..]),
        };
        first.into_iter().chain(second).chain(cases.iter_mut().map(|case| &mut case.body))
    }
}

#[derive(Clone, Debug)]
pub struct ForIn {
    pub target: Target,
    /// Elements that do not match are skipped. Its type is the sequence's `Element`.
    pub pattern: Pattern,
    /// Of a type that conforms to `Sequence`, never an existential.
    pub sequence: Expr,
    pub filter: Option<Expr>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub enum Condition {
    Bool(Expr),
    /// `if let` too, with the pattern `.some(...)`.
    Match(Pattern, Expr),
}

#[derive(Clone, Debug)]
pub struct Case {
    /// Patterns with their guards, which bind the same locals. `default` is one wildcard.
    pub labels: Vec<(Pattern, Option<Expr>)>,
    pub body: Block,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    /// Of the value being matched.
    pub ty: Ty,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum PatternKind {
    Wildcard,
    Bind(LocalId),
    Tuple(Vec<Pattern>),
    /// An enum case by position (for an optional, `none` is 0 and `some` is 1), and a pattern for its payload.
    Case(u32, Option<Box<Pattern>>),
    Bool(bool),
    /// Equal to this number; the type is a primitive integer.
    Integer(i128),
    /// Binds the value to the local, and matches if the expression, a call of `~=`, is true.
    Test(LocalId, Box<Expr>),
    /// Matches if the value can be cast to the inner pattern's type, and then matches that.
    Cast(Box<Pattern>),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Ty,
    pub span: Span,
}

/// A *place* is a `Local`, `Storage`, `LocalProperty`, `Discard`, or a `TupleElement`, `ForceUnwrap` or `BindOptional`
/// of a place. It is read, unless it is assigned, is under `InOut`, or is the receiver of something mutating.
#[derive(Clone, Debug)]
pub enum ExprKind {
    Literal(Literal),
    Local(LocalId),
    /// A local variable with accessors, which have become local functions.
    LocalProperty {
        getter: DeclRef,
        setter: Option<DeclRef>,
    },
    /// The metatype that is this expression's type.
    Type,
    /// The dynamic type of a value.
    TypeOf(Box<Expr>),
    /// As the left of an assignment, a tuple of places.
    Tuple(Vec<Expr>),
    TupleElement(Box<Expr>, u32),
    /// Always of type `Array`.
    Array(Vec<Expr>),
    /// An enum case by position, with its payload: a tuple, if it has several parts.
    Case(u32, Option<Box<Expr>>),
    /// Of a function, method, operator or initializer.
    Call(Box<Call>),
    /// A property, subscript or global; the arguments are a subscript's.
    Storage(Box<Call>),
    /// `self.init(...)` or `super.init(...)`, with `self` as the receiver. If that fails, so does the caller.
    Delegate(Box<Call>),
    /// A call of a function value.
    Apply(Box<Expr>, Vec<Expr>),
    /// Named functions, methods and key paths used as values have become closures too.
    Closure(Rc<Closure>),
    /// As an argument only: the callee's [`crate::Part::DefaultArgument`] for this position.
    DefaultArgument,
    /// The value of a stored property's [`crate::Part::InitialValue`].
    InitialValue(DeclRef),
    /// As an argument only. Operators get it without the `&`.
    InOut(Box<Expr>),
    /// As an argument only: a pointer to the place, of this expression's pointer type, valid during the call.
    AddressOf(Box<Expr>),
    /// `_`, to the left of an assignment.
    Discard,
    /// Evaluates the place's indices, then the value, then stores.
    Assign(Box<Expr>, Box<Expr>),
    /// A conversion to this expression's type that cannot fail: into or between existentials, up a class hierarchy
    /// (or down, for a `Self` result), to `AnyHashable`, or part by part through an optional, tuple, function,
    /// metatype, array, dictionary or set. Wrapping in an optional is a `Case`, except within those parts.
    Convert(Box<Expr>),
    /// `as?`: an optional of the type wanted.
    ConditionalCast(Box<Expr>),
    /// `as!`
    ForcedCast(Box<Expr>),
    Is(Box<Expr>, Ty),
    ForceUnwrap(Box<Expr>),
    /// Unwraps, or makes the innermost `OptionalChain` nil.
    BindOptional(Box<Expr>),
    /// Its operand has the same optional type as itself.
    OptionalChain(Box<Expr>),
    /// `?:`, and also `&&` and `||`.
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    /// `??`. The payload on the left is of the type on the right and of the whole, or is wrapped to be.
    Coalesce(Box<Expr>, Box<Expr>),
    /// The operand of `try?` already has the optional type of the whole.
    Try(TryKind, Box<Expr>),
    /// Statements, each path of which ends in `Yield`: an `if` or `switch` expression, an interpolation,
    /// or a capture list's bindings and then its closure.
    Block(Block),
    /// Stands for a mistake that has been reported.
    Error,
}

/// Other types' literals have become calls of their initializers.
#[derive(Clone, Debug)]
pub enum Literal {
    /// Of a primitive integer or floating-point type. Generic code may only find out later that it does not fit.
    Integer(i128),
    Float(f64),
    Bool(bool),
    /// Of type `String`, `Character`, `Unicode.Scalar` or `StaticString`.
    String(Symbol),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub callee: DeclRef,
    /// A value of the callee's `Self` or a subclass, or a metatype if the callee is static.
    pub receiver: Option<Expr>,
    /// One for each parameter: variadic ones are an `Array`, and autoclosures are a `Closure`.
    pub args: Vec<Expr>,
    pub dispatch: Dispatch,
    /// A parameter that `callee.subst` maps to an existential, standing for the dynamic type of the one receiver or
    /// argument whose type is that parameter or its metatype. The result is converted to this expression's type.
    /// A protocol member whose `Self` becomes an existential by substitution is opened in the same way, as is one
    /// that a class names through its own `Self`.
    pub opened: Option<GenericParam>,
    /// Whether this call can throw: a `rethrows` callee can only if it is given a function that does.
    pub throws: bool,
    /// The operator or name that was written.
    pub name_span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dispatch {
    Normal,
    /// This very declaration, not an override.
    Super,
    /// A stored property's memory, without its observers: in its type's initializers, and its own observers.
    Direct,
}

#[derive(Debug)]
pub struct Closure {
    pub body: Body,
    /// False when it is given straight to a parameter that may not keep it, or is called on the spot.
    pub is_escaping: bool,
    /// False for an autoclosure and for the closures that the checker makes.
    pub is_written: bool,
}
