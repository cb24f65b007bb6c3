//! `unroll-loops`: writes out the few rounds of a small loop inside another.
//!
//! ```swift
//! for x in 1..<w - 1 { for dy in -1...1 { for dx in -1...1 { sum += image[(y + dy) * w + x + dx] } } }
//! ```
//!
//! The loop over `x` is then innermost and its indices are plain, so `licm`, `prove` and `hoist-checks` can work on it.
//! LLVM would unroll the same loops, but too late for them. Each copy is one round, test and all, and the last leads to
//! the original loop: so this is right whatever the number of rounds, and it is folding that removes the loop.

use tcc_sil::{Function, LoopId, Module, Types};

use super::{Counted, Nest, transform};
use crate::{
    Context,
    rewrite::{Copies, blocks_size},
};

const MOST_ROUNDS: usize = 5;
const LARGEST_RESULT: usize = 160;
/// Unrolling a loop may make the one around it innermost.
const MOST_LEVELS: usize = 2;

pub fn run(module: &mut Module, context: &mut Context) {
    for _ in 0..MOST_LEVELS {
        if !transform(module, context, |module, _, function, nest, context| {
            unroll(&module.types, function, nest, context)
        }) {
            break;
        }
    }
}

fn unroll(types: &Types, function: &mut Function, nest: &Nest, context: &mut Context) -> bool {
    let with_rounds = |(id, _)| Some((id, rounds_to_write(types, function, nest, id)?));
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

fn rounds_to_write(types: &Types, function: &Function, nest: &Nest, id: LoopId) -> Option<usize> {
    let cycle = &nest.loops[id];
    (cycle.parent.is_some() && nest.is_innermost(id)).then_some(())?;
    let rounds = usize::try_from(Counted::new(function, nest, id)?.known_rounds(function, nest)?).ok()?;
    let pays = rounds <= MOST_ROUNDS
        && rounds * blocks_size(function, &cycle.blocks) <= LARGEST_RESULT
        && nest.is_plain(types, function, id)
        && !nest.can_end_early(function, id);
    pays.then_some(rounds)
}
