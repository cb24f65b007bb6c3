use std::rc::Rc;

use tcc_diagnostics::Span;

use super::{Decl, Expr, Ident, Throws, TypeExpr};

/// Statements in braces. The span includes the braces.
#[derive(Clone, Debug)]
pub struct Block {
    pub stmts: Rc<[Stmt]>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: Rc<StmtKind>,
    pub span: Span,
}

impl Stmt {
    pub fn new(kind: StmtKind, span: Span) -> Self {
        Self { kind: Rc::new(kind), span }
    }
}

/// Patterns are written like expressions, and only names tell them apart, so a pattern is an [`Expr`] that may hold
/// `Binding`, `IsType` and `Discard`.
pub type Pattern = Expr;

#[derive(Debug)]
pub enum StmtKind {
    Expr(Expr),
    Decl(Decl),
    Return(Option<Expr>),
    Throw(Expr),
    Break(Option<Ident>),
    Continue(Option<Ident>),
    Fallthrough,
    Defer(Block),
    Labeled(Ident, Stmt),
    /// `else if` is an `otherwise` block that holds just that `if`.
    If {
        conditions: Vec<Condition>,
        then: Block,
        otherwise: Option<Block>,
    },
    Guard {
        conditions: Vec<Condition>,
        otherwise: Block,
    },
    While {
        conditions: Vec<Condition>,
        body: Block,
    },
    Repeat {
        body: Block,
        condition: Expr,
    },
    For(ForIn),
    Switch {
        subject: Expr,
        cases: Vec<Case>,
    },
    Do {
        /// `do throws(E)`
        throws: Throws,
        body: Block,
        catches: Vec<Case>,
    },
}

#[derive(Debug)]
pub struct ForIn {
    /// Without `case`, it is wrapped in an immutable `Binding`.
    pub pattern: Pattern,
    pub annotation: Option<TypeExpr>,
    pub is_case: bool,
    pub sequence: Expr,
    pub filter: Option<Expr>,
    pub body: Block,
}

/// `#available` is the literal `true`, and `#unavailable` is `false`.
#[derive(Clone, Debug)]
pub enum Condition {
    Bool(Expr),
    /// `let pattern: T = value`, with the pattern wrapped in its `Binding`. `if let x` has the name as its value.
    Unwrap {
        pattern: Pattern,
        annotation: Option<TypeExpr>,
        value: Expr,
    },
    Case {
        pattern: Pattern,
        value: Expr,
    },
}

/// A `case` or a `catch`. `default` and a bare `catch` have no labels; `catch where c` has the pattern `let error`.
#[derive(Clone, Debug)]
pub struct Case {
    pub labels: Vec<CaseLabel>,
    pub body: Block,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct CaseLabel {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
}
