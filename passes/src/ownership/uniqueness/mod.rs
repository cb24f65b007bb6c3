//! The passes that take away tests of whether an array is shared, and what they both need to know.
//!
//! With a test goes the chance that the buffer moves, so that its address and count can stay in registers, and its
//! bounds checks can be proved. An array stays unique until something replaces it, or copies it other than to reach its
//! elements.

pub mod hoist;
pub mod known;

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};
use tcc_diagnostics::Span;
use tcc_sil::*;

use super::liveness::Liveness;
use super::{Code, Use};

/// `if !_isUnique(&buffer) { buffer = unshare(buffer) }`
#[derive(Clone, Copy)]
struct Test {
    block: Block,
    index: usize,
    address: Value,
    ty: Type,
    unshare: FuncId,
    slow_path: Block,
    span: Span,
}

/// By the block that each ends.
fn find_tests(module: &Module, function: &Function, cfg: &Cfg) -> FxHashMap<Block, Test> {
    let test_ending = |&block: &Block| {
        let Terminator::Branch { condition, ref otherwise, .. } = function.blocks[block].terminator else {
            return None;
        };
        let index = function.blocks[block].insts.iter().rposition(|inst| inst.result == condition)?;
        let Inst { op: Op::IsUnique(address), span, .. } = function.blocks[block].insts[index] else { return None };
        let mut steps =
            function.blocks[otherwise.target].insts.iter().filter(|inst| !inst.effects(function).is_empty());
        let (load, call, store) = (steps.next()?, steps.next()?, steps.next()?);
        let Op::Call { callee: unshare, .. } = call.op else { return None };
        let is_renewal = module.functions[unshare].role == Role::Unshares
            && matches!(load.op, Op::Load(_))
            && matches!(store.op, Op::Store { value, .. } if value == call.result)
            && steps.all(|inst| matches!(inst.op, Op::KeepAlive(_)));
        let ty = function.ty(call.result);
        is_renewal.then_some((block, Test { block, index, address, ty, unshare, slow_path: otherwise.target, span }))
    };
    cfg.order().iter().filter_map(test_ending).collect()
}

/// What can raise the count of an array in a function.
struct Sharing<'a> {
    code: Code<'a>,
    aliases: &'a Aliases<'a>,
    definitions: Definitions,
    tests: FxHashMap<Block, Test>,
    slow_paths: FxHashSet<Block>,
    /// The block of each instruction and edge that takes a count of a reference.
    takers: SecondaryMap<Reference, Vec<Block>>,
    /// The references that are still in use after a test of the place that they were loaded from or stored in.
    seen_by_test: EntitySet<Reference>,
}

impl<'a> Sharing<'a> {
    fn new(code: Code<'a>, aliases: &'a Aliases, observability: &Observability) -> Self {
        let tests = find_tests(code.module, code.function, code.cfg);
        let slow_paths = tests.values().map(|test| test.slow_path).collect();
        let (takers, seen_by_test) = (SecondaryMap::new(), EntitySet::new());
        let definitions = Definitions::new(code.function, code.cfg);
        let mut this = Self { code, aliases, definitions, tests, slow_paths, takers, seen_by_test };
        this.find_takers();
        this.find_seen(observability);
        this
    }

    fn find_takers(&mut self) {
        let code = self.code;
        for &block in code.cfg.order() {
            let data = &code.function.blocks[block];
            let mut take = |value| code.references.of(value).for_each(|reference| self.takers[reference].push(block));
            for inst in &data.insts {
                let is_copy = matches!(inst.op, Op::Select { .. } | Op::Convert(..));
                code.for_each_use(inst, |value, how| {
                    if how == Use::Consume || is_copy {
                        take(value);
                    }
                });
            }
            data.terminator.for_each_value(&mut take);
        }
    }

    fn find_seen(&mut self, observability: &Observability) {
        let code = self.code;
        let mut places = FxHashMap::default();
        places.extend(code.function.insts().flat_map(|inst| self.moved_by(inst)));
        let liveness = Liveness::new(&code, |reference| places.contains_key(&reference), observability);
        for &block in code.cfg.order() {
            let data = &code.function.blocks[block];
            if !data.insts.iter().any(|inst| matches!(inst.op, Op::IsUnique(_))) {
                continue;
            }
            let mut live = FxHashSet::default();
            liveness.for_each_live_in(block, |reference| _ = live.insert(reference));
            let mut deaths = liveness.deaths(block).iter().rev().peekable();
            for (index, inst) in data.insts.iter().enumerate() {
                if matches!(inst.op, Op::IsUnique(_)) {
                    let seen = live.iter().filter(|&held| self.aliases.may_write(inst, &places[held]));
                    seen.for_each(|&held| _ = self.seen_by_test.insert(held));
                }
                live.extend(code.references.defined_by(inst.result).filter(|defined| places.contains_key(defined)));
                while let Some((_, dead)) = deaths.next_if(|death| death.0 <= index + 1) {
                    live.remove(dead);
                }
            }
        }
    }

    /// The references that an instruction loads, or the new buffers that it stores, each with its place.
    fn moved_by(&self, inst: &Inst) -> Vec<(Reference, Place)> {
        let code = &self.code;
        let (address, value) = match inst.op {
            Op::Load(address) => (address, inst.result),
            Op::Store { address, value } | Op::Init { address, value } => (address, value),
            _ => return Vec::new(),
        };
        let place = |leaf| code.leaf_place(self.aliases.place(address, code.function.ty(value)), leaf);
        let leaves = (0..).zip(code.references.leaves(value));
        let is_here = |reference| value == inst.result || self.is_new_buffer(reference);
        leaves.filter_map(|(leaf, reference)| Some((reference.filter(|&found| is_here(found))?, place(leaf)))).collect()
    }

    fn is_new_buffer(&self, reference: Reference) -> bool {
        match self.definitions.op(self.code.function, self.code.references.origin(reference).0) {
            Some(Op::AllocBuffer(..)) => true,
            Some(Op::Call { callee, .. }) => self.code.module.functions[*callee].role == Role::Unshares,
            _ => false,
        }
    }

    /// Whether the array in the place may be shared after the instruction, if it was unique before.
    fn may_share(&self, block: Block, inst: &Inst, place: &Place) -> bool {
        self.may_share_within(block, inst, place, |_| true)
    }

    /// The same, for as long as the program stays in the blocks that `is_within` picks.
    fn may_share_within(&self, block: Block, inst: &Inst, place: &Place, is_within: impl Fn(Block) -> bool) -> bool {
        match inst.op {
            Op::IsUnique(_) => false,
            // If that is the same array, it gets a unique buffer.
            Op::Load(_) | Op::Store { .. } if self.slow_paths.contains(&block) => false,
            Op::Load(_) => {
                let is_copy = |reference| {
                    self.takers[reference].iter().any(|&taker| is_within(taker))
                        || self.seen_by_test.contains(reference)
                };
                self.code.references.of(inst.result).any(is_copy)
                    && self
                        .moved_by(inst)
                        .iter()
                        .any(|(copy, from)| is_copy(*copy) && self.aliases.may_overlap(from, place))
            }
            _ => self.aliases.may_read(inst, place) || self.aliases.may_write(inst, place),
        }
    }

    /// A `deinit` can run wherever a value dies.
    fn is_used_by_deinit(&self, place: &Place) -> bool {
        self.aliases.deaths_may_read(place) || self.aliases.deaths_may_write(place)
    }
}
