//! Finds the floating-point sums that are quicker as scalar code.
//!
//! A vectorized sum still adds its terms one after another. That gains where the terms are costly, as in
//! `sum += 1 / x`. In `sum += x * y` the additions take longest, and the vector loop is only more to set up. In
//! `sum += sin(x)` each vector is taken apart again for the calls.

use rustc_hash::FxHashSet;
use tcc_sil::{BinaryOp, Block, Cfg, Dominators, Function, Inst, Loops, Op, Type, UnaryOp};

/// A processor does about this many other operations while it waits for an addition.
const MOST_CHEAP_OPERATIONS: usize = 6;

/// The blocks that close the loops of such sums.
pub fn scalar_sums(function: &Function, cfg: &Cfg) -> FxHashSet<Block> {
    let is_float = |inst: &&Inst| {
        matches!(inst.op, Op::Unary(..) | Op::Binary(..) | Op::Convert(..) | Op::Call { .. })
            && matches!(function.ty(inst.result), Type::Float32 | Type::Float64)
    };
    if !cfg.has_cycle() || !function.insts().any(|inst| is_float(&inst)) {
        return FxHashSet::default();
    }
    let loops = Loops::new(cfg, &Dominators::new(function, cfg));
    let innermost = loops.iter().filter(|(_, cycle)| cycle.is_innermost(cfg));
    let scalar = innermost.filter(|(_, cycle)| {
        let insts = cycle.blocks.iter().flat_map(|&block| &function.blocks[block].insts);
        let work: Vec<&Op> = insts.filter(is_float).map(|inst| &inst.op).collect();
        let carried = &function.blocks[cycle.header].params;
        let adds_up = |op: &&Op| match op {
            Op::Binary(BinaryOp::Add | BinaryOp::Subtract, a, b) => carried.contains(a) || carried.contains(b),
            _ => false,
        };
        let is_slow = |op: &&Op| matches!(op, Op::Binary(BinaryOp::Divide, ..) | Op::Unary(UnaryOp::SquareRoot, _));
        let is_cheap = work.len() <= MOST_CHEAP_OPERATIONS && !work.iter().any(is_slow);
        work.iter().any(adds_up) && (is_cheap || work.iter().any(|op| matches!(op, Op::Call { .. })))
    });
    scalar.flat_map(|(_, cycle)| cycle.latches.iter().copied()).collect()
}
