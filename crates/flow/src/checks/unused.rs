//! Warns of what is made and never used, which often means that something else was meant.
//!
//! ```swift
//! var names = ["b", "a"]  // never changed
//! names.sorted()          // result unused
//! ```

use rustc_hash::{FxHashMap, FxHashSet};
use tcc_diagnostics::Diagnostic;
use tcc_sema::{
    DeclKind, LocalId, LocalKind, Ownership, Program,
    typed::{Expr, ExprKind, Pattern, PatternKind, Stmt, StmtKind},
};

use crate::{
    places::changes_to_locals,
    unit::{Code, Context, Unit},
    walk::{Node, for_each_binding},
};

pub fn run(cx: &mut Context<'_>, unit: &Unit) {
    let changed: FxHashSet<_> =
        unit.codes.iter().flat_map(|code| changes_to_locals(cx.program, code)).map(|(local, _)| local).collect();
    let (mut bound, mut used, mut declarations) = (Vec::new(), FxHashSet::default(), FxHashMap::default());
    for code in &unit.codes {
        // A closure of one expression may drop its value to be a `Void` one.
        let may_discard = matches!(code, Code::Closure(closure) if closure.body.block.stmts.len() == 1);
        code.for_each_node(|node| match node {
            Node::Pattern(&Pattern { kind: PatternKind::Bind(local), .. }) => bound.push(local),
            Node::Expr(&Expr { kind: ExprKind::Local(local), .. }) => drop(used.insert(local)),
            Node::Stmt(Stmt { kind: StmtKind::Let(pattern, value), span }) => {
 // A closure's several names for one tuple are parameters, which may go unused.
 let are_params = matches!(code, Code::Closure(closure) if matches!(value, Some(Expr { kind: ExprKind::Local(whole), .. }) if closure.body.params.contains(whole)));
 for_each_binding(pattern, |local| {
   declarations.insert(local, *span);
   used.extend(are_params.then_some(local));
 });
}
Node::Stmt(Stmt { kind: StmtKind::Expr(expr), .. }) if !may_discard => {
                unused_result(cx.program, expr).into_iter().for_each(|warning| cx.report(warning));
            }
            _ => {}
        });
    }
    // One `var` may declare several names, and is needed if any of them changes.
    let needed: FxHashSet<_> = changed.iter().filter_map(|local| declarations.get(local)).collect();
    for local in bound {
        let is_changed = changed.contains(&local) || declarations.get(&local).is_some_and(|span| needed.contains(span));
        unused_local(cx.program, local, used.contains(&local), is_changed)
            .into_iter()
            .for_each(|warning| cx.report(warning));
    }
}

fn unused_local(program: &Program, id: LocalId, is_used: bool, is_changed: bool) -> Option<Diagnostic> {
    let local = program.local(id);
    let name = local.name;
    let is_written = name == program.sources.text(local.span);
    if !is_written || local.is_global || local.ownership != Ownership::Strong || name == "self" || name.starts_with('_')
    {
        return None;
    }
    let (message, help) = match local.kind {
        _ if !is_used => (format!("'{name}' is never used"), "write '_' in its place, or delete it"),
        LocalKind::Var if !is_changed => (format!("'{name}' is never changed"), "declare it with 'let'"),
        _ => return None,
    };
    Some(Diagnostic::warning(local.span, message).with_help(help))
}

fn unused_result(program: &mut Program, mut expr: &Expr) -> Option<Diagnostic> {
    while let ExprKind::Try(_, inner) | ExprKind::OptionalChain(inner) | ExprKind::Case(_, Some(inner)) = &expr.kind {
        expr = inner;
    }
    let ExprKind::Call(call) = &expr.kind else { return None };
    let decl = program.decl(call.callee.decl);
    let payload = std::iter::successors(Some(expr.ty), |&ty| program.wrapped(ty)).last()?;
    if payload.is_void() || program.is_uninhabited(payload) || decl.attributes.has("discardableResult") {
        return None;
    }

    let help = match decl.name.as_str() {
        "==" => "to assign, write '='",
        "sorted" | "reversed" | "shuffled" | "map" | "filter" | "uppercased" | "lowercased" if !decl.span.is_user() => {
            "it makes a new value and leaves the old one as it was, so assign the result"
        }
        _ => "write '_ =' before it if that is meant",
    };
    let message = match decl.kind {
        DeclKind::Init { .. } => format!("this '{}' is unused", program.show(expr.ty)),
        _ => format!("the result of '{}' is unused", program.full_name(call.callee.decl)),
    };
    Some(Diagnostic::warning(call.name_span, message).with_help(help))
}
