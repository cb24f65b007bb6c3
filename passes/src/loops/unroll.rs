//! `unroll-loops`: writes out the few rounds of a small loop inside another.
//!
//! ```swift
//! for (dx, dy) in [(0, 1), (1, 0), (0, -1), (-1, 0)] { visit(x + dx, y + dy) }    // in a loop, or in a recursion
//! for x in 1..<w - 1 { for dy in -1...1 { for dx in -1...1 { sum += image[(y + dy) * w + x + dx] } } }
//! ```
//!
//! The loop over `x` is then innermost and its indices are plain, so `licm`, `prove` and `hoist-checks` can work on it.
//! LLVM would unroll the same loops, but too late for them. Each copy is one round, test and all, and the last leads to
//! the original loop: so this is right whatever the number of rounds, and it is folding that removes the loop.

use tcc_sil::{Function, Inst, LoopId, Module, Op, Types};

use super::{Counted, Nest, transform};
use crate::{
    Context,
    rewrite::{Copies, blocks_size},
};

const MOST_ROUNDS: usize = 5;
const LARGEST_RESULT: usize = 160;
/// For a loop over an array literal, whose elements then become constants.
const MOST_ELEMENTS: usize = 9;
const LARGEST_FOR_LITERAL: usize = 450;
/// Unrolling a loop may make the one around it innermost.
const MOST_LEVELS: usize = 2;

pub fn run(module: &mut Module, context: &mut Context) {
    for _ in 0..MOST_LEVELS {
        if !transform(module, context, |module, id, function, nest, context| {
            let recurs = function.callees().any(|callee| callee == id);
            unroll(&module.types, function, nest, recurs, context)
        }) {
            break;
        }
    }
}

fn unroll(types: &Types, function: &mut Function, nest: &Nest, recurs: bool, context: &mut Context) -> bool {
    let with_rounds = |(id, _)| Some((id, rounds_to_write(types, function, nest, id, recurs)?));
    let mut chosen: Vec<(LoopId, usize)> = nest.loops.iter().filter_map(with_rounds).collect();
    if chosen.is_empty() {
        return false;
    }
    let outside_uses = nest.outside_uses(function);
    chosen.retain(|&(id, _)| !nest.lends_place(function, &outside_uses[nest.header(id)]));
    let spilled = chosen.iter().flat_map(|&(id, _)| &outside_uses[nest.header(id)]).map(|&(value, _)| value);
    let spills = nest.spill(function, spilled);
    for &(id, rounds) in &chosen {
        context.applied(function, nest.span(function, id), || {
            format!("the {rounds} rounds of this loop were written out")
        });
        let (header, mut before) = (nest.header(id), nest.preheader(id));
        for _ in 0..rounds {
            let copies = Copies::within(function, &nest.loops[id].blocks);
            function.blocks[before].terminator.edges_mut()[0].target = copies.block(header);
            before = copies.block(nest.latch(id));
        }
        function.blocks[before].terminator.edges_mut()[0].target = header;
    }
    spills.restore(function);
    !chosen.is_empty()
}

fn rounds_to_write(types: &Types, function: &Function, nest: &Nest, id: LoopId, recurs: bool) -> Option<usize> {
    let cycle = &nest.loops[id];
    ((cycle.parent.is_some() || recurs) && nest.is_innermost(id)).then_some(())?;
    let counted = Counted::new(function, nest, id)?;
    let rounds = usize::try_from(counted.known_rounds(function, nest)?).ok()?;
    let size = rounds.saturating_mul(blocks_size(function, &cycle.blocks));
    let reads_literal = |inst: &Inst| {
        matches!(inst.op, Op::Element { buffer, index, .. }
            if index == counted.counter && matches!(nest.op(function, buffer), Some(Op::ConstantBuffer(..))))
    };
    let pays = if nest.insts(function, id).any(reads_literal) {
        rounds <= MOST_ELEMENTS && size <= LARGEST_FOR_LITERAL
    } else {
        cycle.parent.is_some()
            && rounds <= MOST_ROUNDS
            && size <= LARGEST_RESULT
            && nest.is_plain(types, function, id)
            && !nest.can_end_early(function, id)
    };
    pays.then_some(rounds)
}
