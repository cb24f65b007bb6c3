//! What a function is only lent (a non-escaping closure, an `inout` parameter, a mutable `self`) must not outlive the call.
//!
//! ```swift
//! func register(_ handler: () -> Void) { handlers.append(handler) }
//! ```

use rustc_hash::FxHashSet;
use tcc_diagnostics::{Diagnostic, Span};
use tcc_sema::{
    LocalId, LocalKind, NominalKind, ParamTy,
    typed::{Body, Expr, ExprKind, PatternKind, Stmt, StmtKind},
};

use crate::{
    constants::library_name,
    unit::{Context, Unit},
    walk::{Node, call_in, unconverted},
};

pub fn run(cx: &mut Context<'_>, unit: &Unit) {
    let mut checker = Checker { cx, unit, aliases: FxHashSet::default() };
    checker.check_outer_locals();
    for code in &unit.codes {
        checker.visit(Node::Block(&code.body().block));
    }
}

struct Checker<'a, 'p> {
    cx: &'a mut Context<'p>,
    unit: &'a Unit,
    /// Locals that were given a non-escaping function, and so cannot escape either.
    aliases: FxHashSet<LocalId>,
}

impl Checker<'_, '_> {
    fn is_non_escaping(&self, local: LocalId) -> bool {
        self.cx.program.local(local).kind == LocalKind::Param { is_escaping: false } || self.aliases.contains(&local)
    }

    /// A local type's members can run when the function around the type has returned.
    fn check_outer_locals(&mut self) {
        for code in &self.unit.codes {
            code.for_each_expr(|expr| {
                let ExprKind::Local(id) = expr.kind else { return };
                let local = self.cx.program.local(id);
                if !local.is_global
                    && !self.unit.has_local(id)
                    && local.name == self.cx.program.sources.text(expr.span)
                    && self.unit.root().decl().is_some()
                {
                    let error = Diagnostic::error(expr.span, format!("a local type cannot capture '{}'", local.name));
                    self.cx.report(
                        error
                            .with_label(local.span, "declared outside the type")
                            .with_help("pass it in as a property or a parameter"),
                    );
                }
            });
        }
    }

    fn visit(&mut self, node: Node<'_>) {
        match node {
            Node::Stmt(Stmt { kind: StmtKind::Let(pattern, Some(value)), .. }) => match pattern.kind {
                PatternKind::Bind(local)
                    if pattern.ty.as_function().is_some() && !self.cx.program.local(local).is_global =>
                {
                    if matches!(value.kind, ExprKind::Local(source) if self.is_non_escaping(source)) {
                        self.aliases.insert(local);
                    }
                    self.expr(value, false);
                }
                _ => self.expr(value, !matches!(pattern.kind, PatternKind::Wildcard)),
            },
            Node::Stmt(Stmt { kind: StmtKind::Expr(value), .. }) => self.expr(value, false),
            Node::Expr(expr) => self.expr(expr, true),
            _ => node.for_each_child(&mut |child| self.visit(child)),
        }
    }

    fn expr(&mut self, expr: &Expr, is_kept: bool) {
        match &expr.kind {
            ExprKind::Local(local) if is_kept && self.is_non_escaping(*local) => {
                let local = self.cx.program.local(*local);
                let error = Diagnostic::error(
                    expr.span,
                    format!("'{}' is non-escaping, but here it could outlive the call", local.name),
                )
                .with_label(local.span, "a function parameter is non-escaping by default");
                self.cx.report(error.with_help("write '@escaping' before the parameter's type"));
            }
            ExprKind::Closure(closure) if closure.is_escaping => {
                if closure.is_written {
                    self.check_explicit_self(&closure.body);
                }
                for (local, used) in self.unit.captured_by(expr) {
                    self.check_capture(local, used, expr.span);
                }
            }
            ExprKind::Convert(inner) | ExprKind::Try(_, inner) => self.expr(inner, is_kept),
            ExprKind::TypeOf(inner) => self.expr(inner, false),
            ExprKind::If(test, then, otherwise) => {
                self.expr(test, true);
                self.expr(then, is_kept);
                self.expr(otherwise, is_kept);
            }
            ExprKind::Assign(place, value) => {
                let is_alias = matches!(place.kind, ExprKind::Local(local) if self.aliases.contains(&local));
                self.expr(place, false);
                self.expr(value, !is_alias && !matches!(place.kind, ExprKind::Discard));
            }
            ExprKind::Apply(function, args) => {
                self.expr(function, false);
                self.arguments(
                    args,
                    function.ty.as_function().into_iter().flat_map(|function| function.params.iter().copied()),
                );
            }
            _ => match call_in(expr) {
                Some(call) if library_name(self.cx.program, call) == Some("withoutActuallyEscaping") => {
                    call.args.iter().for_each(|arg| self.expr(arg, false));
                }
                Some(call) => {
                    call.receiver.iter().for_each(|receiver| self.expr(receiver, true));
                    let signature = self.cx.program.signature(call.callee.decl);
                    self.arguments(&call.args, signature.params.iter().map(|param| param.ty));
                }
                None => Node::Expr(expr).for_each_child(&mut |child| self.visit(child)),
            },
        }
    }

    fn arguments(&mut self, args: &[Expr], params: impl Iterator<Item = ParamTy>) {
        args.iter().zip(params).for_each(|(arg, param)| self.expr(arg, param.is_escaping));
    }

    fn check_capture(&mut self, id: LocalId, used: Span, closure: Span) {
        let local = self.cx.program.local(id);
        let name = local.name;
        let (what, help) = if self.is_non_escaping(id) {
            (format!("the non-escaping parameter '{name}'"), "write '@escaping' before the parameter's type".to_owned())
        } else if self.is_mutable_receiver(id) {
            (
                "a 'self' that is being changed".to_owned(),
                "capture a copy with '[self]', or make the type a class".to_owned(),
            )
        } else if local.kind == LocalKind::InOut {
            (format!("the inout parameter '{name}'"), format!("capture a copy with '[{name}]'"))
        } else {
            return;
        };
        let error = Diagnostic::error(closure, format!("an escaping closure cannot capture {what}"));
        self.cx.report(
            error
                .with_label(closure, "this closure can outlive the call")
                .with_label(used, "captured here")
                .with_help(help),
        );
    }

    /// An escaping closure keeps an object alive, so it must name it.
    fn check_explicit_self(&mut self, closure: &Body) {
        let Some(receiver) = self.unit.root().body().receiver else { return };
        let class = self.cx.program.local(receiver).ty.as_nominal();
        if class.is_none_or(|(class, _)| self.cx.program.nominal(class).kind != NominalKind::Class) {
            return;
        }
        Node::Block(&closure.block).for_each(&mut |node| match node {
            Node::Expr(Expr { kind: ExprKind::Closure(inner), .. }) if !inner.is_escaping => {
                self.check_explicit_self(&inner.body)
            }
            Node::Expr(expr) if let Some(call) = call_in(expr) => {
                let Some(&Expr { kind: ExprKind::Local(local), span, .. }) = call.receiver.as_ref().map(unconverted)
                else {
                    return;
                };
                let name = self.cx.program.decl(call.callee.decl).name;
                if local == receiver && span == call.name_span && name == self.cx.program.sources.text(span) {
                    let error = Diagnostic::error(
                        span,
                        format!("an escaping closure keeps 'self' alive, so it must name it to use '{name}'"),
                    );
                    self.cx
                        .report(error.with_help(format!("write 'self.{name}', or start the closure with '[self] in'")));
                }
            }
            _ => {}
        });
    }

    fn is_mutable_receiver(&self, local: LocalId) -> bool {
        let root = self.unit.root();
        let owner = root.decl().and_then(|decl| self.cx.program.decl(decl).owner);
        root.body().receiver == Some(local)
            && matches!(self.cx.program.local(local).kind, LocalKind::InOut | LocalKind::Var)
            && owner.is_some_and(|owner| self.cx.program.nominal(owner).kind != NominalKind::Class)
    }
}
