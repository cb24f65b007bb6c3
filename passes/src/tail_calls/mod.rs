//! Makes the calls that can recur in tail position take no stack.
//!
//! ```swift
//! func sum(_ n: Int, _ total: Int) -> Int { n == 0 ? total : sum(n - 1, total + n) }
//! ```
//!
//! A call of the function itself becomes a loop, and any other a `TailCall`, with the function's variables destroyed
//! first. That is safe when nothing observable is left to do and no argument points into the frame, which [`site`]
//! decides. Only calls on a cycle of such calls are changed: any other chain of them is short, and is left to LLVM.

mod site;
pub mod tailrec;

use cranelift_entity::SecondaryMap;
use tcc_sil::{CallGraph, FuncId, Module, Observability, Op, Position, Role};

pub use self::site::obstacle_text;
use self::site::{Locals, Site, make_jumps};
use crate::Context;

pub fn run(module: &mut Module, context: &mut Context) {
    let graph = CallGraph::new(module);
    let observability = Observability::new(&module.types);
    let mut sites = SecondaryMap::<FuncId, Vec<Site>>::new();
    for id in module.bodies().into_iter().filter(|&id| graph.is_recursive(id)) {
        let is_recursive = |callee| graph.can_recur(id, callee);
        let found = site::examine(module, &observability, id, Locals::Observed, is_recursive);
        for site in &found {
            if let Some((pending, span)) = site.obstacle {
                // Later runs, and the copies that inlining makes, then give the same verdict.
                if let Op::Call { position, .. } = &mut module.functions[id].blocks[site.block].insts[site.index].op {
                    *position = Position::Before(pending, span);
                }
            }
        }
        sites[id] = found;
    }
    if context.wants_remarks() {
        explain_obstacles(module, &sites, context);
    }

    let jumps = CallGraph::with_edges(module, |id, function| {
        let possible = sites[id].iter().filter(|site| site.obstacle.is_none()).map(|site| site.callee);
        possible.chain(function.tail_callees()).collect()
    });
    for id in module.bodies().into_iter().filter(|&id| jumps.is_recursive(id)) {
        let mut sites = std::mem::take(&mut sites[id]);
        sites.retain(|site| site.obstacle.is_none() && jumps.can_recur(id, site.callee));
        make_jumps(module, id, sites, context);
    }
}

/// Cycles through the library are left out: `map` inside `map` is one, and nobody would call it recursion.
fn explain_obstacles(module: &Module, sites: &SecondaryMap<FuncId, Vec<Site>>, context: &mut Context) {
    let graph = CallGraph::with_edges(module, |_, function| {
        let is_library = !function.span.is_user() && matches!(function.role, Role::Declared | Role::Closure);
        if is_library { Vec::new() } else { function.callees().collect() }
    });
    for (id, sites) in sites.iter() {
        for site in sites.iter().filter(|site| graph.can_recur(id, site.callee)) {
            if let Some((pending, _)) = site.obstacle {
                context.declined(&module.functions[id], site.span, || {
                    format!(
                        "this recursive call is not a tail call, so each level takes stack: {}",
                        obstacle_text(pending)
                    )
                });
            }
        }
    }
}
