//! `throw` and `do`. Every error travels as an `any Error`: `throws(E)` only tells a `catch` what it will find.

use tcc_diagnostics::Symbol;
use tcc_syntax::ast;

use crate::{
    Bounds, DeclId, Program, Ty, TyKind,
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
        at.stmt(Stmt::Do { body, catches: vec![ast::Case { labels: Vec::new(), body: fail, span: expr.span }] })
    })
}

fn only_case(pattern: Pattern, stmt: StmtKind) -> Case {
    let span = pattern.span;
    Case { labels: vec![(pattern, None)], body: Block { stmts: vec![Stmt { kind: stmt, span }], span }, span }
}

impl Program {
    fn error_type(&mut self) -> Ty {
        Ty::new(TyKind::Existential(Bounds { protocols: vec![self.library_type("Error")], ..Bounds::default() }))
    }

    /// The `E` of a function's `throws(E)`.
    pub(super) fn typed_error(&mut self, decl: DeclId) -> Option<Ty> {
        let Syntax::Func(func) = self.decls[decl].syntax.clone() else { return None };
        let ast::Throws::Typed(ty) = &func.throws else { return None };
        let scope = self.contexts[self.decls[decl].context].scope.clone();
        Some(self.resolve_type(ty, &scope))
    }

    pub(super) fn throw_stmt(&mut self, error: &ast::Expr, scope: &Scope) -> StmtKind {
        scope.note_throw();
        self.thrown.push(None);
        let any_error = self.error_type();
        let leaves_function = scope
            .frames()
            .take_while(|frame| frame.marker != Marker::Routine)
            .all(|frame| frame.marker != Marker::CatchAll)
            && scope.routine().kind != RoutineKind::Closure;
        let is_typed = leaves_function || self.sources.text(error.span).starts_with('.');
        let declared = scope.routine().decl.filter(|_| is_typed).and_then(|decl| self.typed_error(decl));
        let value = self.check_as(error, declared.unwrap_or(any_error), Purpose::Throw, scope);
        StmtKind::Throw(self.coerce(value, any_error))
    }

    pub(super) fn do_catch(
        &mut self,
        body: &ast::Block,
        catches: &[ast::Case],
        label: Option<Symbol>,
        scope: &Scope,
    ) -> StmtKind {
        let (target, inner) = self.jump_scope(JumpKind::Block, label, scope);
        let is_exhaustive = catches.iter().any(catches_everything);
        let guarded = if is_exhaustive { inner.marked(Marker::CatchAll) } else { inner.clone() };
        let (earlier, any_error) = (self.thrown.len(), self.error_type());
        let body = self.block(body, &guarded);
        let thrown = &self.thrown[earlier..];
        let only_type = thrown.first().copied().flatten().filter(|&ty| thrown.iter().all(|&other| other == Some(ty)));
        if is_exhaustive {
            self.thrown.truncate(earlier);
        }
        let error = only_type.unwrap_or(any_error);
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
