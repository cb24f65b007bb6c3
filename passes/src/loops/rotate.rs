//! `rotate-loops`: moves a loop's test from its top to its bottom, with a copy in front for the first round.
//!
//! ```swift
//! while i < n { body }    // if i < n { repeat { body } while i < n }
//! ```
//!
//! The same instructions run in the same order. But now the body is sure to run once the loop is entered, so that
//! `licm` may lift loads and checks out of it, and every value of the counter is one that the body sees.

use rustc_hash::FxHashSet;
use tcc_sil::{Function, LoopId, Module, Op, Terminator, Value};

use super::{Nest, Step, transform_in_steps};
use crate::{
    Context,
    rewrite::{Copies, escaping_values, ssa::Spills},
};

const LARGEST_TEST: usize = 8;
/// What is left of `while i < n && j < m` after one turn is a comparison, and perhaps the load of a count.
const LARGEST_SECOND_TEST: usize = 3;

pub fn run(module: &mut Module, context: &mut Context) {
    let first: Step = |_, function, nest, _| rotate(function, nest, |_, _| LARGEST_TEST);
    // A second turn is only for the sake of the loads that `licm` may then lift.
    let second: Step = |_, function, nest, _| {
        rotate(function, nest, |function, id| {
            if nest.insts(function, id).any(|inst| matches!(inst.op, Op::Load(_))) { LARGEST_SECOND_TEST } else { 0 }
        })
    };
    transform_in_steps(module, context, &[first, second]);
}

/// `largest` says how large a test of each loop may be copied.
fn rotate(function: &mut Function, nest: &Nest, largest: impl Fn(&Function, LoopId) -> usize) -> bool {
    let escaping = escaping_values(function, &nest.cfg, &nest.definitions);
    let mut chosen: Vec<LoopId> = nest.loops.iter().map(|(id, _)| id).collect();
    chosen.retain(|&id| should_rotate(function, nest, id, largest(function, id), &escaping));

    let defined = chosen.iter().flat_map(|&id| function.blocks[nest.header(id)].definitions());
    let spilled: Vec<Value> = defined.filter(|value| escaping.contains(value)).collect();
    let spills = Spills::new(function, spilled, |value, block| nest.definitions.block(value) == Some(block));
    for &id in &chosen {
        let first_test = Copies::within(function, &[nest.header(id)]).block(nest.header(id));
        function.blocks[nest.preheader(id)].terminator.edges_mut()[0].target = first_test;
    }
    spills.restore(function);
    !chosen.is_empty()
}

fn should_rotate(function: &Function, nest: &Nest, id: LoopId, largest: usize, escaping: &FxHashSet<Value>) -> bool {
    let header = &function.blocks[nest.header(id)];
    let Terminator::Branch { then, otherwise, .. } = &header.terminator else { return false };
    let body = match [then, otherwise].map(|edge| nest.loops.contains(id, edge.target)) {
        [true, false] => then.target,
        [false, true] => otherwise.target,
        _ => return false,
    };
    let is_at_bottom = body == nest.latch(id) && function.blocks[body].size() <= 1;
    !is_at_bottom
        && header.size() <= largest
        && !header.insts.iter().any(|inst| inst.op.is_place() && escaping.contains(&inst.result))
}
