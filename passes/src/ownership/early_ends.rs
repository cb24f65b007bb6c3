//! Empties a local variable after its last use, where the function goes on to allocate.
//!
//! ```swift
//! var lines = [String](); while let line = readLine() { lines.append(line) }
//! let records = lines.map(parse)    // `lines` is freed here, and the rest of the function can use its memory
//! ```
//!
//! A value in SSA form dies at its last use, but a variable that is changed in place stays in a slot. Only a point on no
//! cycle is chosen, so no later block in the order can reach an earlier one. Nothing can observe the death.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use tcc_sil::*;

use super::last_loads::may_allocate;

/// A block's position in the order, and an index among its instructions.
type Point = (usize, usize);

pub(super) fn run(function: &mut Function, cfg: &Cfg, aliases: &Aliases, may_die_early: impl Fn(Type) -> bool) {
    let places = aliases.places();
    let mut last_uses = FxHashMap::<Value, Point>::default();
    let (mut allocations, mut ends) = (Vec::new(), Vec::new());
    for (position, &block) in cfg.order().iter().enumerate() {
        let data = &function.blocks[block];
        let mut note = |value, point| {
            if let Root::Slot(slot) = places.root(value) {
                last_uses.insert(slot, point);
            }
        };
        for (index, inst) in data.insts.iter().enumerate() {
            let point = (position, index);
            match inst.op {
                Op::Destroy(slot, ty) if places.of(slot) == Place::at(Root::Slot(slot), Some(ty)) => {
                    ends.push((point, slot, ty));
                }
                ref op => op.for_each_operand(|operand| note(operand, point)),
            }
            allocations.extend(may_allocate(&inst.op).then_some(point));
        }
        data.terminator.for_each_value(|value| note(value, (position, data.insts.len())));
    }

    let (dominators, cycles) = (Dominators::new(function, cfg), cfg.cycle_starts());
    let mut takes = FxHashMap::default();
    // From the last end, as the others are mostly early exits.
    for &(end, slot, ty) in ends.iter().rev().filter(|&&(_, slot, ty)| may_die_early(ty) && !aliases.escapes(slot)) {
        let Some(last_use) = last_uses.remove(&slot) else { continue };
        let above = std::iter::successors(Some(cfg.order()[end.0]), |&block| dominators.parent(block));
        let starts = above.filter(|&block| cycles[block].is_none()).map(|block| cfg.position(block));
        let points =
            starts.take_while(|&position| position >= last_use.0).map(|at| (at, 0).max((last_use.0, last_use.1 + 1)));
        let next_allocation = |point| allocations.get(allocations.partition_point(|&other| other < point));
        if let Some(point) = points.last().filter(|&point| next_allocation(point).is_some_and(|&next| next < end)) {
            takes.insert(slot, (point, ty));
        }
    }
    for (end, slot, _) in ends {
        let block = cfg.order()[end.0];
        if takes.get(&slot).is_some_and(|&(take, _)| take <= end && dominators.dominates(cfg.order()[take.0], block)) {
            function.blocks[block].insts[end.1].op = Op::Zero;
        }
    }
    let mut takes = Vec::from_iter(takes);
    takes.sort_unstable_by_key(|&(slot, (point, _))| Reverse((point, slot)));
    for (slot, ((position, index), ty)) in takes {
        let (result, data) = (function.value_types.push(ty), &mut function.blocks[cfg.order()[position]]);
        data.insts.insert(index, Inst { result, op: Op::Take(slot), span: data.terminator_span });
    }
}
