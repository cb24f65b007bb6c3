//! Keeps the number of releases linear in a function with very many references and very many ways out.
//!
//! ```swift
//! let first = try load(1)    // were these values, each `try` would release all those above it
//! // ...a thousand more
//! report(first, second, ...)
//! ```
//!
//! Such values are kept in stack variables, which one exit destroys. They then die later than they might, so only those
//! whose death cannot be observed are taken, and none that a loop makes.

use rustc_hash::FxHashMap;
use tcc_diagnostics::Span;
use tcc_sil::{Block, Definitions, Edge, Function, Observability, Op, Terminator, Type, Value};

use super::{Code, liveness::Liveness};
use crate::rewrite::{escaping_values, ssa::Spills};

/// How many releases on edges a function may have, beyond one for each of its values.
const FREE_RELEASES: usize = 2000;

/// The values to stash, with their blocks. Nearly always there are none.
pub(super) fn choose(code: &Code, liveness: &mut Liveness, observability: &Observability) -> Vec<(Value, Block)> {
    let (function, cfg) = (code.function, code.cfg);
    let edges = || cfg.order().iter().flat_map(|&from| function.successors(from).into_iter().map(move |to| (from, to)));
    let mut releases = 0;
    let is_crowded = edges().any(|(from, to)| {
        liveness.for_each_left_behind(from, to, |_| releases += 1);
        releases > FREE_RELEASES + function.value_types.len()
    });
    // Nothing can be destroyed after a tail call.
    if !is_crowded || function.blocks.values().any(|data| matches!(data.terminator, Terminator::TailCall { .. })) {
        return Vec::new();
    }

    let left_behind = liveness.left_behind_on_any(edges());
    let (definitions, cycles) = (Definitions::new(function, cfg), cfg.cycle_starts());
    let escaping = escaping_values(function, cfg, &definitions);
    let is_wanted = |&(value, _): &(Value, Block)| {
        escaping.contains(&value)
            && code.references.of(value).any(|reference| left_behind.contains(reference))
            && !observability.is_observable(function.ty(value))
    };
    let blocks = cfg.order().iter().filter(|&&block| cycles[block].is_none());
    blocks
        .flat_map(|&block| function.blocks[block].definitions().map(move |value| (value, block)))
        .filter(is_wanted)
        .collect()
}

pub(super) fn apply(function: &mut Function, chosen: &[(Value, Block)]) {
    let exit = function.add_block(&[function.result]);
    for data in function.blocks.values_mut() {
        if let Terminator::Return(value) = data.terminator {
            data.terminator = Terminator::Jump(Edge { target: exit, args: [value].into_iter().collect() });
        }
    }
    function.terminate(exit, Terminator::Return(function.blocks[exit].params[0]), Span::NONE);

    let homes: FxHashMap<Value, Block> = chosen.iter().copied().collect();
    let spills = Spills::new(function, chosen.iter().map(|&(value, _)| value), |value, block| homes[&value] == block);
    for &(value, _) in chosen {
        function.append(exit, Op::Destroy(spills.slot(value), function.ty(value)), Type::Unit, Span::NONE);
    }
    spills.declare(function);
}
