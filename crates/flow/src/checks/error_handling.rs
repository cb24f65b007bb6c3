//! A call that can throw needs `try`, and its error needs a `catch` or a function that throws.
//!
//! ```swift
//! func safe() { try risky() }
//! ```

use std::mem;

use tcc_diagnostics::{Diagnostic, Span};
use tcc_sema::{
    DeclId, LocalId, LocalKind, Part, Throws, Ty,
    typed::{Call, Case, Closure, Expr, ExprKind, PatternKind, Stmt, StmtKind, TryKind},
};

use super::exhaustiveness::{is_irrefutable, is_upcast};
use crate::{
    paths::can_throw,
    unit::{Code, Context, Unit},
    walk::{Node, call_in, case_children, unconverted},
};

pub fn run(cx: &mut Context<'_>, unit: &Unit) {
    let mut checker = Checker { cx, is_marked: false, escaping: Vec::new(), in_rethrowing_catch: false };
    // A closure is checked where it is made, as a `try` there covers an autoclosure.
    for code in unit.codes.iter().filter(|code| !matches!(code, Code::Closure(_))) {
        let sources = checker.sources_in(Node::Block(&code.body().block));
        checker.check_body(code, &sources);
    }
}

/// A place from which an error can leave the code being looked at.
#[derive(Clone, Copy)]
struct Source {
    span: Span,
    /// It throws only if a function that was passed as a parameter does.
    is_rethrow: bool,
    /// It is in a `do` that catches only some errors.
    is_partly_caught: bool,
    /// The type of the error, for a call of something declared `throws`.
    thrown: Option<Ty>,
}

struct Checker<'a, 'p> {
    cx: &'a mut Context<'p>,
    /// Whether a `try` covers the expression being looked at.
    is_marked: bool,
    escaping: Vec<Source>,
    /// In a `catch` that only a parameter's error can reach, where `rethrows` allows any throw.
    in_rethrowing_catch: bool,
}

impl Checker<'_, '_> {
    fn sources_in(&mut self, node: Node<'_>) -> Vec<Source> {
        let outer = mem::take(&mut self.escaping);
        self.visit(node);
        mem::replace(&mut self.escaping, outer)
    }

    fn marked<T>(&mut self, is_marked: bool, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::replace(&mut self.is_marked, is_marked);
        let result = inner(self);
        self.is_marked = outer;
        result
    }

    fn add(&mut self, span: Span, is_rethrow: bool, thrown: Option<Ty>) {
        self.escaping.push(Source {
            span,
            is_rethrow: is_rethrow || self.in_rethrowing_catch,
            is_partly_caught: false,
            thrown,
        });
    }

    fn visit(&mut self, node: Node<'_>) {
        match node {
            Node::Expr(expr) => self.expr(expr),
            Node::Stmt(Stmt { kind: StmtKind::Throw(error), span }) => {
                self.expr(error);
                self.add(*span, false, None);
            }
            Node::Stmt(Stmt { kind: StmtKind::Defer(body), .. }) => {
                let sources = self.sources_in(Node::Block(body));
                self.refuse(
                    &sources,
                    "an error cannot leave a 'defer'",
                    "catch it there with 'do' and 'catch', or use 'try?'",
                );
            }
            Node::Stmt(Stmt { kind: StmtKind::Do { body, catches, .. }, .. }) if !catches.is_empty() => {
                let sources = self.sources_in(Node::Block(body));
                self.catches(&sources, catches);
            }
            _ => node.for_each_child(&mut |child| self.visit(child)),
        }
    }

    fn catches(&mut self, sources: &[Source], catches: &[Case]) {
        let program = &mut *self.cx.program;
        let catches_all = catches.iter().flat_map(|case| &case.labels).any(|(pattern, guard)| {
            // Every error can be cast to Foundation's `NSError`.
            let is_bridge = matches!(&pattern.kind, PatternKind::Cast(inner) if program.show(inner.ty) == "NSError");
            guard.is_none() && (is_bridge || is_irrefutable(program, pattern))
        });
        if !catches_all {
            self.escaping.extend(sources.iter().map(|source| Source { is_partly_caught: true, ..*source }));
        }
        let outer = self.in_rethrowing_catch;
        self.in_rethrowing_catch |= sources.iter().all(|source| source.is_rethrow);
        case_children(catches, &mut |child| self.visit(child));
        self.in_rethrowing_catch = outer;
    }

    fn expr(&mut self, expr: &Expr) {
        let is_rethrow = match &expr.kind {
            ExprKind::Try(TryKind::Propagate, inner) => return self.marked(true, |this| this.expr(inner)),
            ExprKind::Try(_, inner) => return drop(self.marked(true, |this| this.sources_in(Node::Expr(inner)))),
            ExprKind::Closure(closure) => return drop(self.closure(closure, false)),
            ExprKind::Apply(function, args) => {
                args.iter().for_each(|arg| self.expr(arg));
                self.function_value(function, false)
            }
            _ => match call_in(expr) {
                Some(call) => self.call(call),
                None => return Node::Expr(expr).for_each_child(&mut |child| self.visit(child)),
            },
        };
        if !can_throw(expr) {
            return;
        }
        if self.is_marked {
            let thrown = call_in(expr).and_then(|call| self.thrown_by(call));
            return self.add(expr.span, is_rethrow, thrown);
        }
        let what = call_in(expr)
            .map_or("this call".to_owned(), |call| format!("'{}'", self.cx.program.full_name(call.callee.decl)));
        let error = Diagnostic::error(expr.span, format!("{what} can throw, but is not marked with 'try'"));
        self.cx.report(
            error.with_help("write 'try' before it to pass the error on, 'try?' to get nil, or 'try!' to trap"),
        );
    }

    fn thrown_by(&mut self, call: &Call) -> Option<Ty> {
        let program = &mut *self.cx.program;
        let is_function = program.decl(call.callee.decl).storage().is_none();
        (is_function && program.signature(call.callee.decl).throws == Throws::Yes)
            .then(|| program.thrown_by(&call.callee).unwrap_or_else(|| program.error_type()))
    }

    /// Looks at the operands, and says whether the call throws only what a parameter does.
    fn call(&mut self, call: &Call) -> bool {
        call.receiver.iter().for_each(|receiver| self.expr(receiver));
        let signature = self.cx.program.signature(call.callee.decl);
        let mut only_passes_on = true;
        for (arg, param) in call.args.iter().zip(&signature.params) {
            only_passes_on &= self.function_value(arg, param.ty.is_autoclosure);
        }
        (signature.throws == Throws::Rethrows && only_passes_on) || self.cx.program.decl(call.callee.decl).is_local
    }

    /// Looks at a value, and says whether calling it could throw only what a parameter does.
    fn function_value(&mut self, value: &Expr, is_autoclosure: bool) -> bool {
        let bare = unconverted(value);
        if let ExprKind::Closure(closure) = &bare.kind {
            return self.closure(closure, is_autoclosure).iter().all(|source| source.is_rethrow);
        }
        self.expr(value);
        match &bare.kind {
            ExprKind::Local(local) if self.is_param(*local) => true,
            // A closure with a capture list, or an optional parameter: not looked into.
            ExprKind::Block(_) | ExprKind::BindOptional(_) | ExprKind::ForceUnwrap(_) | ExprKind::DefaultArgument => {
                true
            }
            _ => !bare.ty.as_function().is_some_and(|function| function.throws),
        }
    }

    fn is_param(&self, local: LocalId) -> bool {
        matches!(self.cx.program.local(local).kind, LocalKind::Param { .. })
    }

    fn closure(&mut self, closure: &Closure, is_autoclosure: bool) -> Vec<Source> {
        // The checker writes no `try` in the closure that it makes of a named function.
        let is_marked = if is_autoclosure { self.is_marked } else { !closure.is_written };
        let sources = self.marked(is_marked, |this| this.sources_in(Node::Block(&closure.body.block)));
        if !closure.body.throws && (closure.is_written || is_autoclosure) {
            let place = if is_autoclosure { "argument" } else { "closure" };
            self.refuse(
                &sources,
                &format!("an error is not handled, and this {place} cannot throw"),
                "catch it with 'do' and 'catch', or use 'try?' or 'try!'",
            );
        }
        sources
    }

    fn check_body(&mut self, code: &Code, sources: &[Source]) {
        let Code::Decl(decl, part, ref body) = *code else { return };
        if sources.is_empty() {
            return;
        }
        let name = self.cx.program.full_name(decl);
        match part {
            Part::InitialValue | Part::DefaultArgument(_) => {
                self.refuse(sources, "an initial or default value cannot throw", "use 'try?' or 'try!'");
            }
            _ if !body.throws => {
                let message = format!("an error is not handled, and '{name}' is not declared 'throws'");
                self.refuse(
                    sources,
                    &message,
                    "add 'throws' to its declaration, catch the error with 'do' and 'catch', or use 'try?'",
                );
            }
            _ if self.cx.program.signature(decl).throws == Throws::Rethrows => {
                let own: Vec<_> = sources.iter().copied().filter(|source| !source.is_rethrow).collect();
                let message = format!("'{name}' is declared 'rethrows', so it may throw only when a parameter does");
                self.refuse(&own, &message, "declare it 'throws'");
            }
            _ => self.check_thrown_types(decl, sources),
        }
    }

    fn check_thrown_types(&mut self, decl: DeclId, sources: &[Source]) {
        let Some(declared) = self.cx.program.typed_error(decl) else { return };
        for source in sources {
            let program = &mut *self.cx.program;
            if let Some(thrown) = source.thrown.filter(|ty| !ty.is_abstract() && !ty.has_error())
                && !is_upcast(program, thrown, declared)
            {
                let (thrown, declared) = (program.show(thrown), program.show(declared));
                let message = format!("this can throw '{thrown}', but only '{declared}' may be thrown here");
                self.refuse(&[*source], &message, &format!("catch the error, and throw a '{declared}' in its place"));
            }
        }
    }

    fn refuse(&mut self, sources: &[Source], message: &str, help: &str) {
        for source in sources {
            let error = Diagnostic::error(source.span, message);
            self.cx.report(if source.is_partly_caught {
                error
                    .with_label(source.span, "not every error from here is caught")
                    .with_help("add a last 'catch' with no pattern")
            } else {
                error.with_label(source.span, "this can throw").with_help(help)
            });
        }
    }
}
