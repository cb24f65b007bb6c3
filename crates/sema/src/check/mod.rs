//! Checks code: bodies, statements and patterns directly, and each expression with a solver of its own.

mod body;
mod call;
mod cast;
mod closure;
mod coerce;
mod dynamic;
mod errors;
mod expr;
mod infix;
mod initializer;
mod key_path;
mod literal;
mod local;
mod local_property;
mod name;
mod pattern;
mod stmt;
mod top_level;
mod unboxed;

pub(crate) use closure::{ClosureMemo, ClosureShape, ClosureSite, OpenedClosure};
pub(crate) use key_path::KeyPathSite;
use tcc_diagnostics::{Diagnostic, Span, Symbol};
use tcc_syntax::ast;
pub(crate) use top_level::TopLevel;

use crate::{
    Local, LocalId, LocalKind, Ownership, Program, Ty,
    infer::{Node, Purpose, Solver},
    scope::Scope,
    typed::{Block, Expr, ExprKind, Pattern, PatternKind, Stmt, StmtKind, Target},
};

fn is_empty_collection(expr: &ast::Expr) -> bool {
    match &*expr.kind {
        ast::ExprKind::Array(elements) => elements.is_empty(),
        ast::ExprKind::Dictionary(entries) => entries.is_empty(),
        _ => false,
    }
}

impl Program {
    /// Solves the constraints that `generate` makes, and builds its node.
    fn solve(&mut self, scope: &Scope, generate: impl FnOnce(&mut Solver<'_>) -> Node) -> Expr {
        let mut solver = Solver::new(self, scope.context);
        let node = generate(&mut solver);
        solver.finish(&node).unwrap_or_else(|| Expr::error(node.span))
    }

    pub(crate) fn check_expr(&mut self, expr: &ast::Expr, scope: &Scope) -> Expr {
        if is_empty_collection(expr) {
            let error = Diagnostic::error(expr.span, "an empty collection literal needs a type");
            self.report(error.with_help("write one, as in 'var names: [String] = []'"));
            return Expr::error(expr.span);
        }
        self.solve(scope, |solver| solver.expr(expr, scope))
    }

    /// Converts the expression to a type, whose holes it fills. In a `return`, one that never ends is left as it is.
    pub(crate) fn check_as(&mut self, expr: &ast::Expr, wanted: Ty, purpose: Purpose, scope: &Scope) -> Expr {
        self.solve(scope, |solver| {
            let mut node = solver.expr(expr, scope);
            if purpose == Purpose::Return && solver.never_ends(&node) {
                return node;
            }
            let wanted = solver.open_holes(wanted, expr.span);
            // As in swiftc, a `try?` that is a whole initial value or result keeps its own type, and is then wrapped.
            if matches!(
                (&*expr.kind, purpose),
                (ast::ExprKind::Try(ast::TryKind::Optional, _), Purpose::Initialization | Purpose::Return)
            ) && solver.optional_depth(wanted) > 1
            {
                let own = solver.fresh();
                node = solver.converted(node, own, purpose);
            }
            solver.converted(node, wanted, purpose)
        })
    }

    fn check_condition(&mut self, expr: &ast::Expr, scope: &Scope) -> Expr {
        let bool = self.simple_type("Bool");
        self.check_as(expr, bool, Purpose::Condition, scope)
    }

    fn add_local(&mut self, name: Symbol, span: Span, ty: Ty, kind: LocalKind) -> LocalId {
        self.locals.push(Local {
            name,
            span,
            ty,
            kind,
            ownership: Ownership::Strong,
            is_global: false,
            is_implicitly_unwrapped: false,
            is_named: false,
        })
    }

    fn new_target(&mut self) -> Target {
        self.targets += 1;
        Target(self.targets)
    }

    /// A constant that no source can name.
    fn temporary(&mut self, ty: Ty, span: Span) -> LocalId {
        self.add_local("$tmp".into(), span, ty, LocalKind::Let)
    }

    fn local_expr(&self, local: LocalId, span: Span) -> Expr {
        Expr { kind: ExprKind::Local(local), ty: self.locals[local].ty, span }
    }
}

impl Expr {
    pub(crate) fn error(span: Span) -> Self {
        Self { kind: ExprKind::Error, ty: Ty::error(), span }
    }

    fn metatype(instance: Ty, span: Span) -> Self {
        Self { kind: ExprKind::Type, ty: instance.metatype(), span }
    }

    /// Puts this inside an expression at the same place.
    fn wrapped_in(self, wrap: impl FnOnce(Box<Self>) -> ExprKind, ty: Ty) -> Self {
        Self { span: self.span, kind: wrap(Box::new(self)), ty }
    }

    /// Runs the statements, then gives this.
    fn after(self, mut stmts: Vec<Stmt>) -> Self {
        if stmts.is_empty() {
            return self;
        }
        let (ty, span) = (self.ty, self.span);
        stmts.push(Stmt { kind: StmtKind::Yield(self), span });
        Self { kind: ExprKind::Block(Block { stmts, span }), ty, span }
    }

    fn into_stmt(self) -> Stmt {
        Stmt { span: self.span, kind: StmtKind::Expr(self) }
    }

    fn into_return(self) -> Stmt {
        Stmt { span: self.span, kind: StmtKind::Return(Some(self)) }
    }

    fn bound_to(self, local: LocalId) -> Stmt {
        let pattern = Pattern { kind: PatternKind::Bind(local), ty: self.ty, span: self.span };
        Stmt { span: self.span, kind: StmtKind::Let(pattern, Some(self)) }
    }

    fn assigned(self, value: Self) -> Self {
        Self { span: self.span.to(value.span), kind: ExprKind::Assign(Box::new(self), Box::new(value)), ty: Ty::void() }
    }
}
