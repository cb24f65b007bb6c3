//! Where each reference is last used. The work is the sum of the lengths of the live ranges, in blocks.

use cranelift_entity::{EntityRef, SecondaryMap};
use tcc_sil::{Block, BlockData, Effects, Observability, Op, Reference, Value};

use super::Code;

/// Of only the references that are asked for.
pub(super) struct Liveness {
    /// In order, and without the block's own parameters.
    live_in: SecondaryMap<Block, Vec<Reference>>,
    /// The references whose last use, or unused definition, is at a point of the block: 0 for its start, and `i + 1`
    /// for instruction `i`. Latest first.
    deaths: SecondaryMap<Block, Vec<(usize, Reference)>>,
}

impl Liveness {
    pub fn new(code: &Code, is_followed: impl Fn(Reference) -> bool, observability: &Observability) -> Self {
        let mut liveness = Self { live_in: live_in(code, &is_followed), deaths: SecondaryMap::new() };
        // A reference is live if its entry names the block being scanned.
        let mut live = SecondaryMap::<Reference, Option<Block>>::with_capacity(code.references.len());
        for &block in code.cfg.order() {
            let data = &code.function.blocks[block];
            for successor in code.function.successors(block) {
                liveness.live_in[successor].iter().for_each(|&reference| live[reference] = Some(block));
            }
            for_each_final_use(code, data, |value| code.references.of(value).for_each(|used| live[used] = Some(block)));

            let deaths = &mut liveness.deaths[block];
            let mut note = |point, reference| {
                if is_followed(reference) && live[reference].replace(block) != Some(block) {
                    deaths.push((point, reference));
                }
            };
            for (index, inst) in data.insts.iter().enumerate().rev() {
                code.references.defined_by(inst.result).for_each(|defined| note(index + 1, defined));
                if !is_idle_keep_alive(code, observability, data, index) {
                    code.for_each_use(inst, |value, _| {
                        code.references.of(value).for_each(|used| note(index + 1, used))
                    });
                }
            }
            data.params.iter().flat_map(|&param| code.references.of(param)).for_each(|param| note(0, param));
        }
        liveness
    }

    pub fn live_in(&self, block: Block) -> &[Reference] {
        &self.live_in[block]
    }

    pub fn deaths(&self, block: Block) -> &[(usize, Reference)] {
        &self.deaths[block]
    }
}

fn for_each_final_use(code: &Code, data: &BlockData, mut visit: impl FnMut(Value)) {
    code.for_each_exit_use(&data.terminator, |value, _| visit(value));
    data.terminator.edges().into_iter().flat_map(|edge| &edge.args).copied().for_each(visit);
}

fn live_in(code: &Code, is_followed: impl Fn(Reference) -> bool) -> SecondaryMap<Block, Vec<Reference>> {
    let homes = code.homes();
    let mut uses = Vec::new();
    for &block in code.cfg.order() {
        let mut note = |value| {
            let is_from_above = |&used: &Reference| homes[used.index()] != block && is_followed(used);
            uses.extend(code.references.of(value).filter(is_from_above).map(|used| (used, block)));
        };
        let data = &code.function.blocks[block];
        data.insts.iter().for_each(|inst| code.for_each_use(inst, |value, _| note(value)));
        for_each_final_use(code, data, note);
    }
    uses.sort_unstable();

    let mut live_in = SecondaryMap::<Block, Vec<Reference>>::with_capacity(code.function.blocks.len());
    let mut pending = Vec::new();
    for (reference, block) in uses {
        pending.push(block);
        while let Some(block) = pending.pop() {
            if block != homes[reference.index()] && live_in[block].last() != Some(&reference) {
                live_in[block].push(reference);
                pending.extend(code.cfg.predecessors(block));
            }
        }
    }
    live_in
}

/// Whether the instruction is a `KeepAlive` of an object that the last access before it already borrows. Without it,
/// `node.next = other` need not retain `node` on the chance that it frees `node`: nothing touches `node` afterwards.
fn is_idle_keep_alive(code: &Code, observability: &Observability, data: &BlockData, index: usize) -> bool {
    /// How far back to look for that access.
    const REACH: usize = 8;
    let Op::KeepAlive(kept) = data.insts[index].op else { return false };
    let mut earlier = data.insts[..index].iter().rev().take(REACH);
    let access = earlier.find(|inst| inst.effects(code.function).intersects(Effects::READS | Effects::WRITES));
    let borrowed = access.and_then(|inst| inst.op.accessed_address()).map(|address| code.borrowed_by(address));
    !observability.is_observable(code.function.ty(kept))
        && borrowed.is_some_and(|object| code.references.leaves(object) == code.references.leaves(kept))
}
