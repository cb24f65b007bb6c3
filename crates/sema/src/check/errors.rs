//! `throw` and `do`. Every error travels as an `any Error`: `throws(E)` only tells a `catch` what it will find.

use tcc_diagnostics::Symbol;
use tcc_syntax::ast;

use crate::{
    Bounds, DeclId, DeclRef, Program, Ty, TyKind,
    compose::At,
    declare::Syntax,
    infer::Purpose,
    scope::{JumpKind, Marker, RoutineKind, Scope},
    typed::{Block, Case, ExprKind, Pattern, PatternKind, Stmt, StmtKind},
};

fn catches_everything(case: &ast::Case) -> bool {
    let is_name = |pattern: &ast::Expr| matches!(*pattern.kind, ast::ExprKind::Name(_) | ast::ExprKind::Discard);
    let is_total = |label: &ast::CaseLabel| match &*label.pattern.kind {
        ast::ExprKind::Binding { pattern, .. } => is_name(pattern),
        kind => matches!(kind, ast::ExprKind::Discard),
    };
    case.labels.is_empty() || case.labels.iter().any(|label| label.guard.is_none() && is_total(label))
}

/// `do { try self.init(...) } catch { return nil }`, if this is `try? self.init(...)` or the same on `super`.
pub(super) fn failing_delegation(expr: &ast::Expr) -> Option<ast::Stmt> {
    use ast::{ExprKind as Expr, StmtKind as Stmt};
    let Expr::Try(ast::TryKind::Optional, call) = &*expr.kind else { return None };
    let Expr::Call(callee, _) = &*call.kind else { return None };
    let Expr::Member(base, name) = &*callee.kind else { return None };
    let is_on_self =
        matches!(&*base.kind, Expr::Super) || matches!(&*base.kind, Expr::Name(it) if it.ident.name == "self");
    let at = At(expr.span);
    (is_on_self && name.ident.name == "init").then(|| {
        let body = at.block(vec![at.stmt(Stmt::Expr(at.expr(Expr::Try(ast::TryKind::Propagate, call.clone()))))]);
        let fail = at.block(vec![at.stmt(Stmt::Return(Some(at.expr(Expr::Nil))))]);
        let catches = vec![ast::Case { labels: Vec::new(), body: fail, span: expr.span }];
        at.stmt(Stmt::Do { throws: ast::Throws::No, body, catches })
    })
}

fn starts_with_dot(expr: &ast::Expr) -> bool {
    match &*expr.kind {
        ast::ExprKind::Call(base, _) | ast::ExprKind::Member(base, _) => starts_with_dot(base),
        kind => matches!(kind, ast::ExprKind::ImplicitMember(_)),
    }
}

fn only_case(pattern: Pattern, stmt: StmtKind) -> Case {
    let span = pattern.span;
    Case { labels: vec![(pattern, None)], body: Block { stmts: vec![Stmt { kind: stmt, span }], span }, span }
}

impl Program {
    pub fn error_type(&mut self) -> Ty {
        Ty::new(TyKind::Existential(Bounds { protocols: vec![self.library_type("Error")], ..Bounds::default() }))
    }

    /// The `E` of a function's `throws(E)`.
    pub fn typed_error(&mut self, decl: DeclId) -> Option<Ty> {
        let Syntax::Func(func) = &self.decls[decl].syntax else { return None };
        let ast::Throws::Typed(ty) = func.throws.clone() else { return None };
        let scope = self.contexts[self.decls[decl].context].scope.clone();
        Some(self.resolve_type(&ty, &scope))
    }

    /// The `E` of the callee's `throws(E)`, for this use of it.
    pub fn thrown_by(&mut self, callee: &DeclRef) -> Option<Ty> {
        self.typed_error(callee.decl).map(|ty| self.apply(ty, &callee.subst))
    }

    /// Checks code whose errors no enclosing `do` will see.
    pub(super) fn containing_errors<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let earlier = self.thrown.len();
        let checked = check(self);
        self.thrown.truncate(earlier);
        checked
    }

    pub(super) fn throw_stmt(&mut self, error: &ast::Expr, scope: &Scope) -> StmtKind {
        scope.note_throw();
        self.thrown.push(None);
        let mut markers = scope.frames().map(|frame| frame.marker);
        let declared = match markers.find(|it| matches!(it, Marker::Throws(_) | Marker::CatchAll | Marker::Routine)) {
            Some(Marker::Throws(ty)) => Some(ty),
            marker => {
                let leaves_function = marker == Some(Marker::Routine) && scope.routine().kind != RoutineKind::Closure;
                let decl = scope.routine().decl.filter(|_| leaves_function || starts_with_dot(error));
                decl.and_then(|decl| self.typed_error(decl))
            }
        };
        let any_error = self.error_type();
        let value = self.check_as(error, declared.unwrap_or(any_error), Purpose::Throw, scope);
        StmtKind::Throw(self.coerce(value, any_error))
    }

    pub(super) fn do_catch(
        &mut self,
        throws: &ast::Throws,
        body: &ast::Block,
        catches: &[ast::Case],
        label: Option<Symbol>,
        scope: &Scope,
    ) -> StmtKind {
        let (target, inner) = self.jump_scope(JumpKind::Block, label, scope);
        let is_exhaustive = catches.iter().any(catches_everything);
        let guarded = if is_exhaustive { inner.marked(Marker::CatchAll) } else { inner.clone() };
        let (earlier, any_error) = (self.thrown.len(), self.error_type());
        let declared = if let ast::Throws::Typed(ty) = throws { Some(self.resolve_type(ty, scope)) } else { None };
        let body = self.block(body, &declared.map_or_else(|| guarded.clone(), |ty| guarded.marked(Marker::Throws(ty))));
        let thrown = &self.thrown[earlier..];
        let only_type = thrown.first().copied().flatten().filter(|&ty| thrown.iter().all(|&other| other == Some(ty)));
        if is_exhaustive {
            self.thrown.truncate(earlier);
        }
        let error = declared.or(only_type).unwrap_or(any_error);
        let mut cases: Vec<_> = catches.iter().map(|case| self.case(case, error, Some("error"), &inner)).collect();
        let Some(span) = catches.first().map(|first| first.span).filter(|_| error != any_error) else {
            return StmtKind::Do { target, body, catches: cases };
        };

        // catch let caught { switch caught as! E { ... } }
        let caught = self.temporary(any_error, span);
        let value = self.local_expr(caught, span);
        if !is_exhaustive {
            cases.push(only_case(
                Pattern { kind: PatternKind::Wildcard, ty: error, span },
                StmtKind::Throw(value.clone()),
            ));
        }
        let switch = StmtKind::Switch {
            target: self.new_target(),
            subject: value.wrapped_in(ExprKind::ForcedCast, error),
            cases,
        };
        let catches = vec![only_case(Pattern { kind: PatternKind::Bind(caught), ty: any_error, span }, switch)];
        StmtKind::Do { target, body, catches }
    }
}
