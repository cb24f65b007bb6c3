//! `inline-recursion`: inlines a small recursive function into itself, and its base case into the calls that are left.
//!
//! ```swift
//! func tak(_ x: Int, _ y: Int, _ z: Int) -> Int {
//!     y >= x ? z : tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y))    // most of these calls return at once
//! }
//! ```
//!
//! It is ordinary inlining, and as safe. One frame then does the work of several levels, and the leaves of the call
//! tree, which are most of it, are no calls at all. Where the inlined levels make equal calls, see [`super::overlap`].

use tcc_sil::{FuncId, Function, Inlining, Module, Summaries};

use super::{overlap, peel, self_calls, self_recursive};
use crate::{Context, inline::splice, simplify::Tidy};

const LARGEST_RESULT: usize = 130;
const MOST_LEVELS: usize = 4;

pub fn run(module: &mut Module, context: &mut Context) {
    let mut recursive = self_recursive(module);
    recursive.retain(|&id| module.functions[id].inlining != Inlining::Never);
    if recursive.is_empty() {
        return;
    }
    let (summaries, tidy) = (Summaries::new(module), Tidy::new(module, context));
    for id in recursive {
        let function = &mut module.functions[id];

        if context.is_enabled("cse") && overlap::merge_calls(&module.types, id, function, &summaries, &tidy) {
            context.applied(function, function.span, || {
                "this function was inlined into itself, and calls with equal arguments are now made only once".into()
            });
            continue;
        }
        let original = function.clone();
        let levels = inline_levels(id, function, &original);
        if levels > 1 {
            context.applied(function, function.span, || {
                format!("this function was inlined into itself, so that one call covers {levels} levels")
            });
        }
        let base_case = peel::base_case(id, &original);
        if let Some(base_case) = &base_case {
            for site in self_calls(id, function) {
                context.applied(function, site.span, || "the base case is tested here, before making the call".into());
                splice(function, site, base_case);
            }
        }
        if levels > 1 || base_case.is_some() {
            tidy.run(&module.types, function);
        }
    }
}

/// Returns how many levels of the recursion the function then holds.
fn inline_levels(id: FuncId, function: &mut Function, original: &Function) -> usize {
    let size = original.size();
    for levels in 1..MOST_LEVELS {
        let sites = self_calls(id, function);
        if function.size() + sites.len() * size > LARGEST_RESULT {
            return levels;
        }
        for site in sites {
            splice(function, site, original);
        }
    }
    MOST_LEVELS
}
