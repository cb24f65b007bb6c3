//! `inline-recursion`: inlines a small recursive function into itself, or a few into each other, and its base case into
//! the calls that are left.
//!
//! ```swift
//! func tak(_ x: Int, _ y: Int, _ z: Int) -> Int {
//!     y >= x ? z : tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y))    // most of these calls return at once
//! }
//! ```
//!
//! It is ordinary inlining, and as safe. One frame then does the work of several levels, and the leaves of the call
//! tree, which are most of it, are no calls at all.

use rustc_hash::FxHashMap;
use tcc_sil::{FuncId, Function, Module};

use super::{Group, calls_to, find_groups, peel, records};
use crate::{Context, inline::splice, simplify::Tidy};

const LARGEST_RESULT: usize = 130;
const MOST_LEVELS: usize = 4;

pub fn run(module: &mut Module, context: &mut Context) {
    let groups = find_groups(module);
    if groups.is_empty() {
        return;
    }
    let tidy = Tidy::new(module, context);
    for group in &groups {
        let with_base_case = |(&id, function)| Some((id, peel::base_case(&module.types, id, function)?));
        let base_cases: FxHashMap<FuncId, Function> = group.iter().filter_map(with_base_case).collect();
        for &id in group.keys() {
            let function = &mut module.functions[id];
            let is_unrolled = unroll(function, group, &base_cases, context);
            if records::store_when_broken(&module.types, function) || is_unrolled {
                tidy.run(&module.types, function);
            }
        }
    }
}

fn unroll(
    function: &mut Function,
    group: &Group,
    base_cases: &FxHashMap<FuncId, Function>,
    context: &mut Context,
) -> bool {
    let levels = inline_levels(function, group);
    if levels > 1 {
        context.applied(function, function.span, || {
            format!("this function was inlined into itself, so that one call covers {levels} levels")
        });
    }
    let peeled = calls_to(function, |callee| base_cases.contains_key(&callee));
    for &site in &peeled {
        context.applied(function, site.span, || "the base case is tested here, before making the call".into());
        splice(function, site, &base_cases[&site.callee]);
    }
    levels > 1 || !peeled.is_empty()
}

/// Returns how many levels of the recursion the function then holds.
fn inline_levels(function: &mut Function, group: &Group) -> usize {
    for levels in 1..MOST_LEVELS {
        let sites = calls_to(function, |callee| group.contains_key(&callee));
        let added: usize = sites.iter().map(|site| group[&site.callee].size()).sum();
        if sites.is_empty() || function.size() + added > LARGEST_RESULT {
            return levels;
        }
        for site in sites {
            splice(function, site, &group[&site.callee]);
        }
    }
    MOST_LEVELS
}
