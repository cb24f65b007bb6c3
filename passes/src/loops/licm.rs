//! `licm`: lifts out of a loop what is the same in every round.
//!
//! ```swift
//! for j in 0..<n { total += grid[i][j] }    // `grid[i]` is checked, loaded and counted once, before the loop
//! ```
//!
//! What cannot fail moves freely. What can trap, or is valid only under the tests before it, moves only if the first
//! round is sure to reach it with nothing observable on the way. A load moves if nothing in the loop may write there.
//! An array that the loop first makes sure is not shared cannot be one that was in hand before it, so `out.append(a[i])`
//! leaves `a.count` alone.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};
use tcc_sil::{
    Aliases, Block, Definition, Effects, Function, Inst, LoopId, Module, ObjectKind, Op, Role, Root, Summaries, Value,
};

use super::{Nest, is_failure, is_never_inline, transform};
use crate::{Context, cse::may_change_memory, prove::Check, rewrite::integers};

/// Each load is compared with each write, so a loop with more keeps its loads.
const MOST_WRITES: usize = 200;
const ENDLESS_OR_SEEN: Effects = Effects::IO.union(Effects::DIVERGES);

pub fn run(module: &mut Module, context: &mut Context) {
    let summaries = Summaries::new(module);
    transform(module, context, |module, id, function, nest, context| {
        let aliases = Aliases::new(module, &summaries, id);
        let tested = |inst: &Inst| {
            let Op::Compare(_, left, right) = inst.op else { return None };
            let param_of = |value| match nest.definitions.get(value)? {
                Definition::Param { block, .. } if block != Block::ENTRY => Some((inst.result, block)),
                _ => None,
            };
            param_of(left).or_else(|| param_of(right)).filter(|_| integers::is_integer(function.ty(left)))
        };
        let counter_tests = function.insts().filter_map(tested).collect();
        let mut mover =
            Mover { module, nest, summaries: &summaries, aliases, moved: SecondaryMap::new(), counter_tests };
        nest.loops.iter().fold(false, |has_changed, (id, _)| mover.hoist(function, id, context) | has_changed)
    });
}

struct Mover<'a> {
    module: &'a Module,
    nest: &'a Nest,
    summaries: &'a Summaries,
    aliases: Aliases<'a>,
    moved: SecondaryMap<Value, Option<Block>>,
    /// For a comparison of a block's integer parameter with a bound, that block.
    counter_tests: FxHashMap<Value, Block>,
}

struct Write {
    inst: Inst,
    /// The only buffer that it changes is one that the loop has found to be unique, or has made so.
    is_to_unshared: bool,
}

/// What the first round may have met before the instruction at hand.
#[derive(Clone, Copy, Default)]
struct Before {
    /// A way out of the loop or round the instruction, or a cycle.
    detour: bool,
    /// A check that stays, and that may be what makes the instruction valid.
    guard: bool,
    effects: Effects,
}

impl Mover<'_> {
    fn hoist(&mut self, function: &mut Function, id: LoopId, context: &mut Context) -> bool {
        let nest = self.nest;
        let writes = self.find_writes(function, id);
        let preheader = nest.preheader(id);
        let count = function.blocks[preheader].insts.len();
        let mut before = Before::default();
        for &block in &nest.loops[id].blocks {
            before.detour |= block != nest.header(id) && nest.cfg.is_cycle_target(block);
            let is_in_every_round = nest.dominators.dominates(block, nest.latch(id));
            for mut inst in std::mem::take(&mut function.blocks[block].insts) {
                let effects = self.summaries.inst_effects(function, &inst);
                let here = Before { detour: before.detour || !is_in_every_round, ..before };
                if self.can_hoist(function, id, &inst, effects, here, &writes) {
                    if let Some(check) = Check::of(function, &inst) {
                        context.applied(function, inst.span, || {
                            format!("the {} is made once, before the loop", check.name())
                        });
                    } else if let Op::Binary(op, ..) = &mut inst.op
                        && (here.detour || here.guard)
                    {
                        *op = integers::speculated(*op);
                    }
                    self.moved[inst.result] = Some(preheader);
                    function.blocks[preheader].insts.push(inst);
                    continue;
                }
                before.effects |= effects;
                before.guard |= match inst.op {
                    Op::CheckIndex { index, .. } => self.is_invariant(id, index),
                    Op::Check(condition, _) => !self.tests_counter(id, condition),
                    Op::Call { .. } => effects.contains(Effects::TRAPS),
                    _ => false,
                };
                function.blocks[block].insts.push(inst);
            }
            for exit in function.successors(block).into_iter().filter(|&to| !nest.loops.contains(id, to)) {
                *if is_failure(function, exit) { &mut before.guard } else { &mut before.detour } = true;
            }
        }
        function.blocks[preheader].insts.len() > count
    }

    fn find_writes(&self, function: &Function, id: LoopId) -> Vec<Write> {
        let (mut writes, mut tests) = (Vec::new(), Vec::new());
        // The references that were loaded from a place after its test.
        let mut unshared = FxHashSet::default();
        for &block in &self.nest.loops[id].blocks {
            for inst in &function.blocks[block].insts {
                let is_tested = |address| {
                    tests.iter().any(|&(at, tested)| tested == address && self.nest.dominators.dominates(at, block))
                };
                let buffer =
                    inst.op.accessed_address().and_then(|address| self.aliases.places().root(address).container());
                let is_to_unshared = match inst.op {
                    Op::Store { .. } | Op::Init { .. } => buffer.is_some_and(|it| unshared.contains(&it)),
                    Op::Call { callee, .. } => self.module.functions[callee].role == Role::Reallocates,
                    _ => false,
                };
                match inst.op {
                    Op::Load(address) if is_tested(address) => _ = unshared.insert(inst.result),
                    Op::IsUnique(address) => tests.push((block, address)),
                    _ => {}
                }
                if may_change_memory(function, self.summaries, inst) {
                    writes.push(Write { inst: inst.clone(), is_to_unshared });
                }
                if writes.len() > MOST_WRITES {
                    return writes;
                }
            }
        }
        writes
    }

    /// Whether the tests that `rotate-loops` put before the loop load from the address.
    fn was_read_before(&self, function: &Function, id: LoopId, address: Value) -> bool {
        let above = std::iter::successors(Some(self.nest.preheader(id)), |&block| self.nest.dominators.parent(block));
        above
            .take(3)
            .any(|block| function.blocks[block].insts.iter().rev().take(16).any(|inst| inst.op == Op::Load(address)))
    }

    /// A check of the loop's own counter is not what makes anything invariant valid.
    fn tests_counter(&self, id: LoopId, condition: Value) -> bool {
        self.counter_tests.get(&condition) == Some(&self.nest.header(id))
    }

    fn is_invariant(&self, id: LoopId, value: Value) -> bool {
        self.moved[value]
            .map_or_else(|| self.nest.is_invariant(id, value), |block| !self.nest.loops.contains(id, block))
    }

    fn can_hoist(
        &self,
        function: &Function,
        id: LoopId,
        inst: &Inst,
        effects: Effects,
        before: Before,
        writes: &[Write],
    ) -> bool {
        let mut is_invariant = true;
        inst.op.for_each_operand(|value| is_invariant &= self.is_invariant(id, value));
        let is_reached = !before.detour && !before.guard && !before.effects.intersects(ENDLESS_OR_SEEN);
        match inst.op {
            _ if !is_invariant => false,
            Op::Load(address) => {
                let place = self.aliases.place(address, function.ty(inst.result));
                let is_there = place.is_exact
                    && match place.root {
                        Root::Slot(_) | Root::Global(_) => true,
                        // The user's functions are given addresses only of variables.
                        Root::Param(_) => function.span.is_user(),
                        // No check decides whether an array has a count.
                        Root::Field { kind, .. } => {
                            is_never_inline(&self.module.types, kind)
                                && (!(before.detour || before.effects.intersects(ENDLESS_OR_SEEN))
                                    || self.was_read_before(function, id, address))
                        }
                        _ => false,
                    };
                let is_in_buffer = matches!(place.root, Root::Field { kind, .. } | Root::Element { kind, .. }
                    if matches!(self.module.types.objects[kind].kind, ObjectKind::Buffer(_)));
                let may_write = |write: &Write| {
                    !(is_in_buffer && write.is_to_unshared) && self.aliases.may_write(&write.inst, &place)
                };
                (is_there || is_reached)
                    && writes.len() <= MOST_WRITES
                    && !self.aliases.deaths_may_write(&place)
                    && !writes.iter().any(may_write)
            }
            _ if effects.is_speculatable() => true,
            // A trap that came first must not be lost to a call that never returns.
            _ if effects.contains(Effects::DIVERGES) && before.effects.contains(Effects::TRAPS) => false,
            _ => effects.is_pure() && is_reached,
        }
    }
}
