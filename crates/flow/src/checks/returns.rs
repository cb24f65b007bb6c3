//! Blocks must end as their statements promise.
//!
//! ```swift
//! func sign(_ n: Int) -> Int {
//!     guard n != 0 else { print("zero") }  // falls through
//!     if n > 0 { return 1 }
//! }                                        // missing return
//! ```

use rustc_hash::FxHashSet;
use tcc_diagnostics::{Diagnostic, Span};
use tcc_sema::typed::{Block, Body, Stmt, StmtKind, Target};

use crate::{
    paths::{Analysis, Exit, Paths, analyze},
    unit::{Code, Context, Unit},
    walk::Node,
};

pub fn run(cx: &mut Context<'_>, unit: &Unit) {
    for code in &unit.codes {
        analyze(cx, &unit.constants, code.body(), Endings { code }, ());
        code.for_each_node(|node| {
            if let Node::Stmt(Stmt { kind: StmtKind::Defer(body), .. }) = node {
                check_defer(cx, Node::Block(body), &mut FxHashSet::default());
            }
        });
    }
}

struct Endings<'a> {
    code: &'a Code,
}

impl Analysis for Endings<'_> {
    type State = ();

    fn join((): &mut (), (): ()) {}

    fn exit(paths: &mut Paths<'_, '_, Self>, exit: Exit, span: Span) {
        let error = match exit {
            Exit::End => missing_return(paths.cx, paths.analysis.code, span),
            Exit::GuardEnd => Some(
                Diagnostic::error(span, "the body of a 'guard' must not fall through")
                    .with_help("end it with 'return', 'throw', 'break', 'continue' or a call of fatalError()"),
            ),
            Exit::ValueBlockEnd => Some(
                Diagnostic::error(span, "not every branch of this expression gives a value")
                    .with_help("end each branch with an expression or 'throw', and each 'if' with 'else'"),
            ),
            Exit::Return | Exit::Abnormal => None,
        };
        error.into_iter().for_each(|error| paths.cx.report(error));
    }
}

fn missing_return(cx: &mut Context<'_>, code: &Code, end: Span) -> Option<Diagnostic> {
    let body = code.body();
    if body.result.is_void() || body.result.has_error() || is_never_called(cx, body) {
        return None;
    }
    let what = code.decl().map_or("this closure".to_owned(), |decl| format!("'{}'", cx.program.full_name(decl)));
    if cx.program.is_uninhabited(body.result) {
        let error = Diagnostic::error(end, format!("{what} must never return, but control can reach its end"));
        return Some(error.with_help("end every path with a call such as fatalError()"));
    }
    let (span, label, help) = match unreturned_value(&body.block, body) {
        Some(value) => (value, "this value is not returned", "write 'return' before it"),
        None => (end, "control can get here", "add a 'return', or fatalError() if this cannot happen"),
    };
    let message = format!("missing return: {what} must return '{}'", cx.program.show(body.result));
    Some(Diagnostic::error(span, message).with_label(span, label).with_help(help))
}

/// No argument can be made for a parameter of a type with no values.
fn is_never_called(cx: &mut Context<'_>, body: &Body) -> bool {
    body.receiver.iter().chain(&body.params).any(|&param| {
        let ty = cx.program.local(param).ty;
        cx.program.is_uninhabited(ty)
    })
}

fn unreturned_value(block: &Block, body: &Body) -> Option<Span> {
    match &block.stmts.last()?.kind {
        StmtKind::Expr(value) if value.ty == body.result => Some(value.span),
        _ => None,
    }
}

/// `inner` holds the statements that are inside the `defer`.
fn check_defer(cx: &mut Context<'_>, node: Node<'_>, inner: &mut FxHashSet<Target>) {
    if let Node::Stmt(stmt) = node {
        let keyword = match &stmt.kind {
            StmtKind::Defer(_) => return,
            StmtKind::Return(_) | StmtKind::Fail => Some("return"),
            StmtKind::Break(target) => (!inner.contains(target)).then_some("break"),
            StmtKind::Continue(target) => (!inner.contains(target)).then_some("continue"),
            other => {
                inner.extend(own_target(other));
                None
            }
        };
        if let Some(keyword) = keyword {
            let error = Diagnostic::error(stmt.span, format!("'{keyword}' cannot leave a 'defer'"));
            cx.report(error.with_help("a deferred block always runs to its end; skip the rest of it with 'if'"));
        }
    }
    node.for_each_child(&mut |child| check_defer(cx, child, inner));
}

fn own_target(stmt: &StmtKind) -> Option<Target> {
    match stmt {
        StmtKind::If { target, .. }
        | StmtKind::While { target, .. }
        | StmtKind::Repeat { target, .. }
        | StmtKind::Switch { target, .. }
        | StmtKind::Do { target, .. } => Some(*target),
        StmtKind::For(for_in) => Some(for_in.target),
        _ => None,
    }
}
