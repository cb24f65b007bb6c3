//! Where each reference is last used.

use cranelift_entity::{EntitySet, SecondaryMap};
use tcc_sil::{Block, BlockData, Effects, Observability, Op, Reference, Value};

use super::{
    Code,
    sets::{Set, Sets},
};

/// Of only the references that are asked for.
pub(super) struct Liveness {
    sets: Sets,
    /// Without the block's own parameters.
    live_in: SecondaryMap<Block, Set>,
    /// Just before the terminator.
    live_at_end: SecondaryMap<Block, Set>,
    /// The references whose last use, or unused definition, is at a point of the block: 0 for its start, and `i + 1`
    /// for instruction `i`. Latest first.
    deaths: SecondaryMap<Block, Vec<(usize, Reference)>>,
}

impl Liveness {
    pub fn new(code: &Code, is_followed: impl Fn(Reference) -> bool, observability: &Observability) -> Self {
        let (live_in, live_at_end, deaths) = Default::default();
        let mut liveness = Self { sets: Sets::new(code.references.len()), live_in, live_at_end, deaths };
        let has_cycle = code.cfg.has_cycle();
        while liveness.spread(code, &is_followed) && has_cycle {}

        // A later use has been seen if the reference's entry names the block being scanned.
        let mut seen = SecondaryMap::<Reference, Option<Block>>::with_capacity(code.references.len());
        for &block in code.cfg.order() {
            let data = &code.function.blocks[block];
            let is_live_at_end = |reference| liveness.sets.contains(liveness.live_at_end[block], reference);
            let deaths = &mut liveness.deaths[block];
            let mut note = |point, reference| {
                if is_followed(reference) && seen[reference].replace(block) != Some(block) && !is_live_at_end(reference)
                {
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

    /// Carries uses backward through every block once, and tells whether that was news at the start of any.
    fn spread(&mut self, code: &Code, is_followed: impl Fn(Reference) -> bool) -> bool {
        let (sets, references) = (&mut self.sets, code.references);
        let mut has_changed = false;
        for &block in code.cfg.order().iter().rev() {
            let data = &code.function.blocks[block];
            let successors = code.function.successors(block).into_iter();
            let mut live = successors.fold(Set::EMPTY, |live, next| sets.union(live, self.live_in[next]));
            let followed = |value| references.of(value).filter(|&reference| is_followed(reference));
            for_each_final_use(code, data, |value| followed(value).for_each(|used| sets.set(&mut live, used, true)));
            self.live_at_end[block] = live;
            for inst in data.insts.iter().rev() {
                references.defined_by(inst.result).for_each(|defined| sets.set(&mut live, defined, false));
                code.for_each_use(inst, |value, _| followed(value).for_each(|used| sets.set(&mut live, used, true)));
            }
            data.params.iter().flat_map(|&param| references.of(param)).for_each(|it| sets.set(&mut live, it, false));
            has_changed |= std::mem::replace(&mut self.live_in[block], live) != live;
        }
        has_changed
    }

    pub fn is_live_in(&self, block: Block, reference: Reference) -> bool {
        self.sets.contains(self.live_in[block], reference)
    }

    pub fn for_each_live_in(&self, block: Block, visit: impl FnMut(Reference)) {
        self.sets.for_each_only_in(self.live_in[block], Set::EMPTY, visit);
    }

    /// Visits in order the references that are live at one block's terminator, and not in its successor.
    pub fn for_each_left_behind(&self, from: Block, to: Block, visit: impl FnMut(Reference)) {
        self.sets.for_each_only_in(self.live_at_end[from], self.live_in[to], visit);
    }

    pub fn left_behind_on_any(&mut self, edges: impl Iterator<Item = (Block, Block)>) -> EntitySet<Reference> {
        let all = edges.fold(Set::EMPTY, |all, (from, to)| {
            let left = self.sets.difference(self.live_at_end[from], self.live_in[to]);
            self.sets.union(all, left)
        });
        let mut references = EntitySet::new();
        self.sets.for_each_only_in(all, Set::EMPTY, |reference| _ = references.insert(reference));
        references
    }

    pub fn deaths(&self, block: Block) -> &[(usize, Reference)] {
        &self.deaths[block]
    }
}

fn for_each_final_use(code: &Code, data: &BlockData, mut visit: impl FnMut(Value)) {
    code.for_each_exit_use(&data.terminator, |value, _| visit(value));
    data.terminator.edges().into_iter().flat_map(|edge| &edge.args).copied().for_each(visit);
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
