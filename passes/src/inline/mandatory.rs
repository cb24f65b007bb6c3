//! `mandatory-inline`: inlines `@_transparent` functions at every level, and settles whether `assert` is on.
//!
//! ```swift
//! let low = min(a, b)    // a comparison and a choice, with no call, at -Onone too
//! ```
//!
//! Callees are finished before their callers, so one sweep is enough. A transparent function that calls itself keeps
//! that call.

use tcc_sil::{CallGraph, Inlining, Module, Op};

use super::{Site, edit_function, splice};
use crate::{Context, Level, simplify};

pub fn run(module: &mut Module, context: &mut Context) {
    let asserts = Op::Const(u64::from(context.level() == Level::None));
    let is_mandatory = |module: &Module, id| {
        let function = &module.functions[id];
        function.inlining == Inlining::Mandatory && function.has_body()
    };
    // Other calls must not tie transparent functions into cycles.
    let graph = CallGraph::with_edges(module, |_, function| {
        function.callees().filter(|&id| is_mandatory(module, id)).collect()
    });
    for &id in graph.components().iter().flatten() {
        edit_function(module, id, |module, function| {
            let insts = function.blocks.values_mut().flat_map(|data| &mut data.insts);
            insts.filter(|inst| inst.op == Op::AssertsEnabled).for_each(|inst| inst.op = asserts.clone());

            let mut sites: Vec<Site> = function.blocks.keys().flat_map(|block| Site::all(function, block)).collect();
            sites.retain(|site| !graph.can_recur(id, site.callee) && is_mandatory(module, site.callee));
            for &site in &sites {
                splice(function, site, &module.functions[site.callee]);
            }
            if !sites.is_empty() {
                simplify::remove_copies(function);
            }
        });
    }
}
