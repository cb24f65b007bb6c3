//! Decides where each count is taken and given up.
//!
//! At each point a live reference is *owned*, with one count, or *lent*, with none. A lent one stays so until the
//! instruction that may write a place it was loaded from, or the end of the owned reference that it is a part of. Its
//! supports need not be live themselves: a dead one that was lent is still in its place.
//!
//! A reference is lent at the start of a block if it is on every edge. That is first assumed of loops and block
//! parameters, and the function is walked again for as long as an edge shows it false.

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use tcc_sil::*;

use super::endings::Endings;
use super::liveness::Liveness;
use super::sources::{Source, Sources};
use super::{Code, Use};

/// How many references may be lent at once. It bounds the work for each instruction.
const MOST_LENT: usize = 48;
/// After this many walks nothing is assumed, and the next is the last.
const MOST_WALKS: usize = 10;

#[derive(Clone, Debug)]
pub(super) enum Step {
    /// The block's next instruction.
    Inst,
    Retain(Reference),
    Release(Reference),
    /// A payload takes over its enum's counts.
    Unwrap {
        payload: Value,
        whole: Value,
    },
    /// A `Store` or `Destroy`. Each heir was loaded from that leaf of the old value, and takes over its count.
    Replace {
        heirs: Vec<(u32, Reference)>,
    },
}

#[derive(Clone, Debug, Default)]
pub(super) struct BlockPlan {
    pub steps: Vec<Step>,
    /// What to do on each edge of the terminator.
    pub edges: Vec<Vec<Step>>,
}

pub(super) struct Plan {
    pub blocks: Vec<(Block, BlockPlan)>,
    pub borrowed_params: Vec<Value>,
}

/// The plan for a function that handles no counted reference.
pub(super) fn without_counts(function: &Function, cfg: &Cfg) -> Plan {
    let plan = |block: Block| {
        let step = |inst: &Inst| match inst.op {
            Op::Store { .. } | Op::Destroy(..) => Step::Replace { heirs: Vec::new() },
            _ => Step::Inst,
        };
        BlockPlan { steps: function.blocks[block].insts.iter().map(step).collect(), edges: Vec::new() }
    };
    Plan { blocks: cfg.order().iter().map(|&block| (block, plan(block))).collect(), borrowed_params: Vec::new() }
}

pub(super) fn make(
    code: &Code,
    aliases: &Aliases,
    observability: &Observability,
    sources: &Sources,
    liveness: &Liveness,
) -> Plan {
    let params = code.cfg.order()[1..].iter().flat_map(|&block| &code.function.blocks[block].params).copied();
    let params: Vec<Value> = params.filter(|&param| !code.references.leaves(param).is_empty()).collect();
    let may_borrow = |&param: &Value| code.references.of(param).all(|leaf| !matches!(sources[leaf], Source::Counted));
    let mut walk = Walk {
        code,
        aliases,
        sources,
        liveness,
        definitions: Definitions::new(code.function, code.cfg),
        endings: Endings::new(code, observability),
        lent_in: SecondaryMap::new(),
        borrowed_params: params.iter().copied().filter(may_borrow).collect(),
        is_settled: false,
        block: Block::ENTRY,
        states: vec![None; code.references.len()],
        undo: Vec::new(),
        lent: Vec::new(),
        steps: Vec::new(),
    };
    for round in 1.. {
        if round == MOST_WALKS {
            walk.lent_in.values_mut().flatten().for_each(Vec::clear);
            walk.borrowed_params.retain(|&param| code.references.of(param).all(|leaf| sources.is_lasting(leaf)));
        }
        walk.is_settled = true;
        let blocks = code.cfg.order().iter().map(|&block| (block, walk.block(block))).collect();
        if walk.is_settled {
            let borrowed_params = params.into_iter().filter(|param| walk.borrowed_params.contains(param)).collect();
            return Plan { blocks, borrowed_params };
        }
    }
    unreachable!("a walk that assumes nothing is settled")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// Or lasting.
    Dead,
    Lent,
    Owned,
}

struct Walk<'a> {
    code: &'a Code<'a>,
    aliases: &'a Aliases<'a>,
    sources: &'a Sources,
    liveness: &'a Liveness,
    definitions: Definitions,
    endings: Endings<'a>,

    /// The references that are lent at the start of each block, once an edge to it has been seen.
    lent_in: SecondaryMap<Block, Option<Vec<Reference>>>,
    borrowed_params: FxHashSet<Value>,
    is_settled: bool,

    block: Block,
    /// Of the references that this block has touched. Any other is owned if it is live.
    states: Vec<Option<State>>,
    /// What each change in this block replaced.
    undo: Vec<(Reference, Option<State>)>,
    /// Those whose state is `Lent`, in order, so that each comes after its supports.
    lent: Vec<Reference>,
    steps: Vec<Step>,
}

type Few = SmallVec<[Reference; 4]>;

impl Walk<'_> {
    fn block(&mut self, block: Block) -> BlockPlan {
        let code = self.code;
        let data = &code.function.blocks[block];
        self.block = block;
        for reference in self.lent_in[block].clone().unwrap_or_default() {
            self.set(reference, State::Lent);
        }

        let mut deaths = self.liveness.deaths(block);
        let mut deaths_at = |point| {
            let (later, here) =
                deaths.split_at(deaths.iter().rposition(|death| death.0 != point).map_or(0, |at| at + 1));
            deaths = later;
            let mut dying: Few = here.iter().map(|&(_, reference)| reference).collect();
            dying.sort_unstable();
            dying
        };
        for &param in &data.params {
            let state = if self.borrowed_params.contains(&param) { State::Lent } else { State::Owned };
            for leaf in code.references.of(param).filter(|&leaf| !self.sources.is_lasting(leaf)) {
                self.set(leaf, state);
            }
        }
        self.end(&deaths_at(0), Some(block));
        for (index, inst) in data.insts.iter().enumerate() {
            self.inst(block, inst, &deaths_at(index + 1));
        }

        let mut given = Few::new();
        code.for_each_exit_use(&data.terminator, |value, how| match how {
            Use::Consume => given.extend(code.references.of(value)),
            Use::Borrow if matches!(data.terminator, Terminator::TailCall { .. }) => assert!(
                code.references.of(value).all(|lent| self.sources.is_lasting(lent)),
                "a tail call in {} is lent a value that dies with the frame",
                code.function.name
            ),
            Use::Borrow => {}
        });
        self.consume(&given, |_| true);
        let steps = std::mem::take(&mut self.steps);

        let at_exit = self.undo.len();
        let mut edges = Vec::new();
        for edge in data.terminator.edges() {
            self.edge(edge);
            edges.push(std::mem::take(&mut self.steps));
            self.rewind(at_exit);
        }
        self.rewind(0);
        BlockPlan { steps, edges }
    }

    fn inst(&mut self, block: Block, inst: &Inst, dying: &[Reference]) {
        let code = self.code;
        let (mut given, mut borrowed) = (Few::new(), Few::new());
        code.for_each_use(inst, |value, how| {
            (if how == Use::Consume { &mut given } else { &mut borrowed }).extend(code.references.of(value));
        });
        let is_dying = |reference| dying.binary_search(&reference).is_ok();

        let mut step = Step::Inst;
        if inst.effects(code.function).contains(Effects::WRITES) {
            // Only a call can still use an operand after it has written to memory.
            if !matches!(inst.op, Op::Call { .. }) {
                let is_done =
                    |&&last: &&Reference| is_dying(last) && self.state(last) == State::Lent && !given.contains(&last);
                let done: Few = borrowed.iter().filter(is_done).copied().collect();
                done.into_iter().for_each(|reference| self.set(reference, State::Dead));
            }
            if let Op::Store { address, .. } | Op::Destroy(address, _) = inst.op {
                let replaced = Place { ty: inst.accessed_type(code.function), ..code.places.of(address) };
                step = Step::Replace { heirs: self.inherit(&replaced) };
            }
            if !matches!(inst.op, Op::Init { .. }) {
                let aliases = self.aliases;
                self.retain_lent(&|place| aliases.may_write(inst, place), None);
            }
        }
        self.consume(&given, |reference| is_dying(reference) && !borrowed.contains(&reference));
        self.steps.push(step);

        for defined in code.references.defined_by(inst.result) {
            match self.sources[defined] {
                Source::Lasting => {}
                Source::Counted => self.set(defined, State::Owned),
                _ if is_dying(defined) => {}
                Source::Backed { .. } if self.lent.len() < MOST_LENT => self.set(defined, State::Lent),
                Source::Backed { .. } | Source::Loose => self.retain(defined),
            }
        }
        self.end(dying, Some(block).filter(|_| !matches!(inst.op, Op::EndLifetime(_) | Op::KeepAlive(_))));
    }

    fn edge(&mut self, edge: &Edge) {
        let (code, liveness) = (self.code, self.liveness);
        let is_live = |reference| liveness.is_live_in(edge.target, reference);
        let params = &code.function.blocks[edge.target].params;
        let mut unpassed: Vec<(Value, Value)> = edge.args.iter().copied().zip(params.iter().copied()).collect();
        let mut pending_uses = FxHashMap::<Reference, u32>::default();
        edge.args
            .iter()
            .flat_map(|&arg| code.references.of(arg))
            .for_each(|leaf| *pending_uses.entry(leaf).or_default() += 1);

        let mut dying = Few::new();
        liveness.for_each_left_behind(self.block, edge.target, |left| {
            dying.extend(Some(left).filter(|left| !pending_uses.contains_key(left)));
        });
        self.end(&dying, Some(edge.target));

        // Moving one argument can take away the support of another, whose parameter then cannot borrow either.
        loop {
            let mut given = Few::new();
            unpassed.retain(|&(arg, param)| {
                let ends_here = |leaf| self.state(leaf) == State::Owned && !is_live(leaf);
                if code.references.of(arg).any(ends_here) && self.borrowed_params.remove(&param) {
                    self.is_settled &= self.lent_in[edge.target].is_none();
                }
                let is_borrowed = self.borrowed_params.contains(&param);
                given.extend(code.references.of(arg).filter(|_| !is_borrowed));
                is_borrowed
            });
            if given.is_empty() {
                break;
            }
            given.iter().for_each(|leaf| *pending_uses.entry(*leaf).or_default() -= 1);
            self.consume(&given, |leaf| !is_live(leaf) && pending_uses[&leaf] == 0);
        }

        let lent_here: Vec<Reference> = self.lent.iter().copied().filter(|&lent| is_live(lent)).collect();
        let assumed = self.lent_in[edge.target].get_or_insert_with(|| lent_here.clone());
        let count = assumed.len();
        assumed.retain(|lent| lent_here.contains(lent));
        self.is_settled &= assumed.len() == count;
        self.steps.extend(lent_here.into_iter().filter(|lent| !assumed.contains(lent)).map(Step::Retain));
    }

    fn state(&self, reference: Reference) -> State {
        let untouched = || if self.liveness.is_live_in(self.block, reference) { State::Owned } else { State::Dead };
        self.states[reference.index()].unwrap_or_else(untouched)
    }

    fn set(&mut self, reference: Reference, state: State) {
        self.undo.push((reference, self.states[reference.index()]));
        self.replace_state(reference, Some(state));
    }

    /// Takes back all but the first changes.
    fn rewind(&mut self, count: usize) {
        for (reference, state) in self.undo.split_off(count).into_iter().rev() {
            self.replace_state(reference, state);
        }
    }

    fn replace_state(&mut self, reference: Reference, state: Option<State>) {
        let old = std::mem::replace(&mut self.states[reference.index()], state);
        let [was_lent, is_lent] = [old, state].map(|state| state == Some(State::Lent));
        if was_lent && !is_lent {
            self.lent.retain(|&lent| lent != reference);
        } else if is_lent && !was_lent {
            self.lent.insert(self.lent.partition_point(|&lent| lent < reference), reference);
        }
    }

    fn retain(&mut self, reference: Reference) {
        self.steps.push(Step::Retain(reference));
        self.set(reference, State::Owned);
    }

    /// Retains the lent references that lean on a place about to be written, or on an owned reference about to end.
    fn retain_lent(&mut self, is_written: &dyn Fn(&Place) -> bool, ending: Option<Reference>) {
        let mut at = 0;
        while let Some(&lent) = self.lent.get(at) {
            if self.leans_on(lent, is_written, ending) { self.retain(lent) } else { at += 1 }
        }
    }

    /// A live support answers for its own supports.
    fn leans_on(&self, reference: Reference, is_written: &dyn Fn(&Place) -> bool, ending: Option<Reference>) -> bool {
        let Source::Backed { places, parents } = &self.sources[reference] else { return false };
        places.iter().any(is_written)
            || parents.iter().any(|&parent| {
                Some(parent) == ending
                    || (self.state(parent) == State::Dead && self.leans_on(parent, is_written, ending))
            })
    }

    /// Supplies a count for each entry: the reference's own at its last mention, if `may_move` allows.
    fn consume(&mut self, given: &[Reference], may_move: impl Fn(Reference) -> bool) {
        let mut given: Few = given.into();
        given.sort_unstable();
        // Supports come first, so a lent part of a moved reference is owned by its turn, and moves too.
        for (at, &reference) in given.iter().enumerate() {
            let is_last = given.get(at + 1) != Some(&reference) && may_move(reference);
            if is_last && self.state(reference) == State::Owned {
                self.retain_lent(&|_| false, Some(reference));
            } else {
                self.steps.push(Step::Retain(reference));
            }
            if is_last {
                self.set(reference, State::Dead);
            }
        }
    }

    /// Ends references that are not used again. Unless a mark in the code ends them, `unmarked_in` is the block.
    fn end(&mut self, dying: &[Reference], unmarked_in: Option<Block>) {
        let mut owned = Few::new();
        for &reference in dying {
            let is_kept = unmarked_in.is_some_and(|block| self.endings.keeps(reference, self.sources, block));
            match self.state(reference) {
                State::Owned if !is_kept => owned.push(reference),
                _ => self.set(reference, State::Dead),
            }
        }
        for reference in owned {
            if !self.unwrap(reference) {
                self.retain_lent(&|_| false, Some(reference));
                self.steps.push(Step::Release(reference));
            }
            self.set(reference, State::Dead);
        }
    }

    /// Ends an owned enum by handing its counts to a lent payload, if it has one.
    fn unwrap(&mut self, ending: Reference) -> bool {
        let references = self.code.references;
        let found = self.lent.iter().find_map(|&lent| {
            let payload = references.origin(lent).0;
            match *self.definitions.op(self.code.function, payload)? {
                Op::Payload(whole, _) if references.leaves(whole) == [Some(ending)] => Some((payload, whole)),
                _ => None,
            }
        });
        let Some((payload, whole)) = found else { return false };
        let (heirs, others): (Few, Few) = references.of(payload).partition(|&leaf| self.state(leaf) == State::Lent);
        heirs.into_iter().for_each(|heir| self.set(heir, State::Owned));
        self.retain_lent(&|_| false, Some(ending));
        self.steps.push(Step::Unwrap { payload, whole });
        self.steps.extend(others.into_iter().map(Step::Release));
        true
    }

    /// Lets references that were loaded from a place about to be replaced keep the counts that it had.
    fn inherit(&mut self, replaced: &Place) -> Vec<(u32, Reference)> {
        let mut heirs: Vec<(u32, Reference)> = Vec::new();
        for &lent in &self.lent {
            let is_load = matches!(
                self.definitions.op(self.code.function, self.code.references.origin(lent).0),
                Some(Op::Load(_))
            );
            if let Source::Backed { places, .. } = &self.sources[lent]
                && let ([place], true) = (&places[..], is_load)
                && let Some(leaf) = self.leaf_at(replaced, place)
                && heirs.iter().all(|&(taken, _)| taken != leaf)
            {
                heirs.push((leaf, lent));
            }
        }
        heirs.iter().for_each(|&(_, heir)| self.set(heir, State::Owned));
        heirs
    }

    /// Which leaf of the value in `whole` the place `part` certainly is.
    fn leaf_at(&self, whole: &Place, part: &Place) -> Option<u32> {
        let (mut ty, mut leaf) = (whole.ty.filter(|_| whole.contains(part))?, 0);
        for &(id, field) in &part.path[whole.path.len()..] {
            if ty != Type::Struct(id) {
                return None;
            }
            ty = self.code.module.types.structs[id].fields[field as usize].ty;
            leaf += self.code.shapes.field_leaves(id, field).start;
        }
        (part.ty == Some(ty)).then_some(leaf)
    }
}
