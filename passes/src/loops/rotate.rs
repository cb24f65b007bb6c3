//! `rotate-loops`: moves a loop's test from its top to its bottom, with a copy in front for the first round.
//!
//! ```swift
//! while i < n { body }    // if i < n { repeat { body } while i < n }
//! ```
//!
//! The same instructions run in the same order. But now the body is sure to run once the loop is entered, so that
//! `licm` may lift loads and checks out of it, and every value of the counter is one that the body sees.

use rustc_hash::FxHashSet;
use tcc_sil::{Block, Function, LoopId, Module, Op, Terminator, Value};

use super::{Nest, transform};
use crate::{
    Context,
    rewrite::{Copies, escaping_values, ssa::Spills},
};

const LARGEST_TEST: usize = 8;
/// The second half of `while i < n && j < a.count` is a comparison, and perhaps the load of a count.
const LARGEST_SECOND_TEST: usize = 3;

pub fn run(module: &mut Module, context: &mut Context) {
    transform(module, context, |_, _, function, nest, _| {
        let escaping = escaping_values(function, &nest.cfg, &nest.definitions);
        let with_tests = |(id, _)| Some((id, tests_to_move(function, nest, id, &escaping)?));
        let chosen: Vec<(LoopId, Vec<Block>)> = nest.loops.iter().filter_map(with_tests).collect();

        let defined = chosen.iter().flat_map(|(_, tests)| tests).flat_map(|&test| function.blocks[test].definitions());
        let spilled: Vec<Value> = defined.filter(|value| escaping.contains(value)).collect();
        let spills = Spills::new(function, spilled, |value, block| nest.definitions.block(value) == Some(block));
        for (id, tests) in &chosen {
            let first_test = Copies::within(function, tests).block(nest.header(*id));
            function.blocks[nest.preheader(*id)].terminator.edges_mut()[0].target = first_test;
        }
        spills.restore(function);
        !chosen.is_empty()
    });
}

fn tests_to_move(function: &Function, nest: &Nest, id: LoopId, escaping: &FxHashSet<Value>) -> Option<Vec<Block>> {
    let body_after = |test: Block, largest: usize| {
        let data = &function.blocks[test];
        let Terminator::Branch { then, otherwise, .. } = &data.terminator else { return None };
        let body = match [then, otherwise].map(|edge| nest.loops.contains(id, edge.target)) {
            [true, false] => then.target,
            [false, true] => otherwise.target,
            _ => return None,
        };
        let is_at_bottom = body == nest.latch(id) && function.blocks[body].size() <= 1;
        let lends_place = data.insts.iter().any(|inst| inst.op.is_place() && escaping.contains(&inst.result));
        (!is_at_bottom && data.size() <= largest && !lends_place).then_some(body)
    };
    let next = body_after(nest.header(id), LARGEST_TEST)?;
    // A second test moves only for the sake of the loads that `licm` may then lift.
    let moves_too = nest.cfg.predecessors(next).len() == 1
        && body_after(next, LARGEST_SECOND_TEST).is_some()
        && nest.insts(function, id).any(|inst| matches!(inst.op, Op::Load(_)));
    Some([nest.header(id)].into_iter().chain(moves_too.then_some(next)).collect())
}
