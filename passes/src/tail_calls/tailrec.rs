//! Checks `@tailrec`, and makes its jumps at every level.
//!
//! Every statically resolved call by which such a function can reach itself must be a tail call, and every function on
//! the way must have the attribute. This runs before any other pass, so the verdict is the same at every level.

use cranelift_entity::EntitySet;
use tcc_diagnostics::{Diagnostic, Span};
use tcc_sil::{CallGraph, Cfg, FuncId, Function, Module, Observability, Pending, Role};

use super::site::{self, Locals, Site, make_jumps, obstacle_text};
use crate::Context;

pub fn run(module: &mut Module, context: &mut Context) {
    let mut pending: Vec<FuncId> = module.bodies().into_iter().filter(|&id| module.functions[id].is_tailrec).collect();
    if pending.is_empty() {
        return;
    }
    for &id in &pending {
        let function = &mut module.functions[id];
        function.clear_unreachable_blocks(&Cfg::new(function));
    }
    let observability = Observability::new(&module.types);
    let all_calls = CallGraph::new(module);
    let static_calls = CallGraph::with_edges(module, |_, function| match function.role {
        Role::Dispatcher => Vec::new(),
        _ => function.callees().collect(),
    });

    pending.reverse();
    let mut seen = EntitySet::new();
    while let Some(id) = pending.pop() {
        if !seen.insert(id) {
            continue;
        }
        let function = &module.functions[id];
        let is_static = |callee| static_calls.can_recur(id, callee);
        let is_promised = |callee| {
            let target = &module.functions[callee];
            let is_link = is_glue(function) || is_glue(target) || target.is_tailrec;
            is_static(callee) || (is_link && all_calls.can_recur(id, callee))
        };
        let locals = if function.is_tailrec { Locals::FreedEarly } else { Locals::Observed };
        let mut sites = site::examine(module, &observability, id, locals, is_promised);
        for site in sites.iter().filter(|site| function.is_tailrec && is_static(site.callee)) {
            check(function, &module.functions[site.callee], site).unwrap_or_else(|error| context.report(error));
        }
        sites.retain(|site| site.obstacle.is_none());
        pending.extend(sites.iter().map(|site| site.callee).filter(|&callee| is_glue(&module.functions[callee])));
        make_jumps(module, id, sites, context);
    }
}

/// Code that lies between a dynamic call and the function that it reaches, and that cannot have the attribute. A
/// function used as a value is wrapped in a closure.
fn is_glue(function: &Function) -> bool {
    matches!(function.role, Role::Dispatcher | Role::Thunk | Role::Closure)
}

fn check(caller: &Function, callee: &Function, site: &Site) -> Result<(), Diagnostic> {
    if let Some((pending, span)) = site.obstacle {
        let message = format!(
            "'{}' is marked @tailrec, but this recursive call is not a tail call: {}",
            caller.name,
            obstacle_text(pending)
        );
        let error = Diagnostic::error(site.span, message).with_help(rewrite(pending));
        let is_elsewhere = span != Span::NONE && span != site.span;
        return Err(if is_elsewhere {
            error.with_label(span, "this has to wait for the call to return")
        } else {
            error
        });
    }
    if callee.is_tailrec || callee.role == Role::Thunk {
        return Ok(());
    }
    let message = format!(
        "'{}' is marked @tailrec, but it can reach itself through '{}', which is not",
        caller.name, callee.name
    );
    let error = Diagnostic::error(site.span, message);
    Err(if callee.span.is_user() && callee.role == Role::Declared {
        error.with_label(callee.span, "declared here").with_help(format!("mark '{}' @tailrec too", callee.name))
    } else {
        error.with_help("make the recursive call directly, or from a function of your own that is marked @tailrec")
    })
}

fn rewrite(pending: Pending) -> String {
    match pending {
        Pending::Operation(name) => {
            return format!("add a parameter that carries the result so far, and apply `{name}` to it before the call");
        }
        Pending::MoreCode => "do that work before the call, or pass what is left to do as an argument",
        Pending::Defer => {
            "run the deferred code before the call, or move the `defer` to a function that calls this one"
        }
        Pending::Catch => "move the `do` and `catch` to a function that calls this one",
        Pending::Conversion => {
            "give the functions the same result type and the same `throws`, and convert in the base case"
        }
        Pending::WriteBack => "take the variable as an `inout` parameter and pass that parameter on",
        Pending::LentLocal => "pass the variable's value and return the new one, or mark the closure @escaping",
        Pending::Lifetime => "end the value's scope before the call",
    }
    .to_owned()
}
