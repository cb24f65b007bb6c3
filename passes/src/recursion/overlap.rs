//! Inlines a function that changes nothing into itself for as long as that brings equal calls together.
//!
//! ```swift
//! fib(n - 1) + fib(n - 2)    // (fib(n - 2) + fib(n - 3)) + fib(n - 2): two calls again, but both are smaller
//! ```
//!
//! The calls are merged by `cse`, which needs the first to dominate the second. So the inlined body's recursive path
//! gets a copy of the rest of the caller, apart from its base case's. Nothing is remembered at run time.

use cranelift_entity::EntitySet;
use tcc_sil::{Block, Cfg, Definitions, Dominators, FuncId, Function, Op, Summaries, Types};

use super::self_calls;
use crate::{
    cse,
    inline::{Site, splice},
    rewrite::{
        Copies,
        integers::{self, Arithmetic},
    },
    simplify::Tidy,
};

const MOST_ROUNDS: usize = 3;
const LARGEST_RESULT: usize = 200;

/// Returns whether any calls were merged. If not, the function is unchanged.
pub fn merge_calls(types: &Types, id: FuncId, function: &mut Function, summaries: &Summaries, tidy: &Tidy) -> bool {
    if !cse::is_read_only(function, summaries) || Cfg::new(function).has_cycle() || function.size() > LARGEST_RESULT / 3
    {
        return false;
    }
    let original = function.clone();
    let fan_out = main_calls(id, &original).len();
    let mut round = || {
        let calls = main_calls(id, function);
        let nearest = calls.iter().map(|call| call.1).min().filter(|_| fan_out > 1)?;
        let mut trial = function.clone();
        let mut unmerged = calls.len();
        while let Some(&(site, _)) = main_calls(id, &trial).iter().find(|call| call.1 == nearest) {
            inline_apart(id, &mut trial, site, &original);
            tidy.run(types, &mut trial);
            cse::merge_pure(&mut trial, summaries);
            tidy.run(types, &mut trial);
            unmerged += fan_out - 1;
            if trial.size() > LARGEST_RESULT || unmerged > calls.len() * fan_out {
                return None;
            }
        }
        (main_calls(id, &trial).len() < unmerged).then(|| *function = trial)
    };
    (0..MOST_ROUNDS).map_while(|_| round()).count() > 0
}

/// The longest run of self calls in which each dominates the next, with how far the arguments of each are from the
/// parameters.
fn main_calls(id: FuncId, function: &Function) -> Vec<(Site, u128)> {
    let cfg = Cfg::new(function);
    let (dominators, definitions) = (Dominators::new(function, &cfg), Definitions::new(function, &cfg));
    let sites = self_calls(id, function);
    let above = |last: &Site| -> Vec<Site> {
        sites.iter().copied().filter(|site| dominators.dominates(site.block, last.block)).collect()
    };
    let distance = |site: &Site| {
        let offset = |(&arg, &param)| match *definitions.op(function, arg)? {
            Op::Binary(op, base, amount)
                if base == param && matches!(integers::exact(op), Some(Arithmetic::Add | Arithmetic::Subtract)) =>
            {
                Some(integers::decode(definitions.constant(function, amount)?, function.ty(arg)).unsigned_abs())
            }
            _ => None,
        };
        site.args(function).iter().zip(function.params()).filter_map(offset).sum()
    };
    let longest = sites.iter().map(above).max_by_key(Vec::len).unwrap_or_default();
    longest.iter().map(|site| (*site, distance(site))).filter(|&(_, distance)| distance > 0).collect()
}

fn inline_apart(id: FuncId, function: &mut Function, site: Site, original: &Function) {
    let Some(rest) = splice(function, site, original) else { return };
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(function, &cfg);
    let mut reached = EntitySet::<Block>::new();
    reached.insert(rest);
    let mut after = cfg.order().to_vec();
    after.retain(|&block| {
        reached.contains(block) && {
            reached.extend(function.successors(block));
            true
        }
    });

    for &end in cfg.predecessors(rest) {
        let mut body =
            std::iter::successors(Some(end), |&block| dominators.parent(block)).take_while(|&it| it != site.block);
        if body.any(|block| function.blocks[block].calls().any(|(callee, _)| callee == id)) {
            let copy = Copies::within(function, &after).block(rest);
            function.blocks[end].terminator.edges_mut()[0].target = copy;
        }
    }
}
