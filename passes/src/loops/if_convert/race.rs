//! Keeps a loop both with selections and with branches, where only its data can tell which is the quicker.
//!
//! ```swift
//! if a[i] < b[j] { i += 1 } else { j += 1 }
//! ```
//!
//! With selections, each round waits for the last to learn what to load, or else does the work and checks of both arms.
//! That beats a wrong guess in every other round, but can take three times as long as a right one in each.
//!
//! So each copy counts its rounds, and now and then the runtime's referee times the two and says which is to run. They do
//! the same, so its verdict changes nothing but speed. After Răducanu et al., "Micro adaptivity in Vectorwise".

use std::cell::LazyCell;

use cranelift_entity::EntityRef;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tcc_abi::{TICKET_ROUND, TICKET_SELECTS};
use tcc_diagnostics::Span;
use tcc_sil::{
    BinaryOp, Block, Comparison, Edge, FuncId, Function, Global, GlobalId, Inst, Linkage, LoopId, Module, Op, Position,
    Role, Terminator, Type, UnaryOp, Value,
};

use super::data::{Dependence, dependence, is_counter, is_cursor};
use crate::{
    loops::{Nest, is_failure, jump},
    rewrite::{Copies, Emitter, blocks_size},
};

const LARGEST_LOOP: usize = 160;
/// Of a loop, that are searched for one that a selection is computed from.
const MOST_VARIABLES: usize = 8;

/// Whether a loop with these [`Nest::outside_uses`] can have a second copy.
pub fn can_enter(function: &Function, nest: &Nest, id: LoopId, uses: &[(Value, Block)]) -> bool {
    nest.is_innermost(id)
        && blocks_size(function, &nest.loops[id].blocks) <= LARGEST_LOOP
        && !nest.lends_place(function, uses)
}

/// The races of a module. Each has a global for its ticket, which [`Races::declare`] adds.
pub struct Races {
    first_ticket: GlobalId,
    referee: FuncId,
    count: usize,
}

impl Races {
    pub fn new(module: &Module) -> Self {
        Self { first_ticket: module.globals.next_key(), referee: module.functions.next_key(), count: 0 }
    }

    /// Returns whether any loop was copied, as one may be for selections that it already had.
    pub fn hold(&mut self, function: &mut Function, nest: &Nest, forks: &[Fork]) -> bool {
        let mut loops = IndexMap::<LoopId, Entrant, FxBuildHasher>::default();
        for fork in forks {
            let entrant = loops.entry(nest.loops.innermost(fork.block).expect("a choice is in a loop")).or_default();
            entrant.forks.push(fork.block);
            entrant.steers |= fork.steers;
        }
        let outside_uses = LazyCell::new(|| nest.outside_uses(function));
        for (id, cycle) in nest.loops.iter().filter(|&(id, _)| nest.is_innermost(id)) {
            let selections = steering_selections(function, nest, id);
            if !selections.is_empty() && can_enter(function, nest, id, &outside_uses[cycle.header]) {
                loops.entry(id).or_default().selections = selections;
            }
        }
        let spilled = loops.keys().flat_map(|&id| &outside_uses[nest.header(id)]).map(|&(value, _)| value);
        let spilled = Vec::from_iter(spilled);
        let mut spills = nest.spill(function, spilled);
        for (&id, entrant) in &loops {
            let left = spills.add_variable(function, Type::INT);
            let ticket = GlobalId::new(self.first_ticket.index() + self.count);
            let race = Race { number: self.count, ticket, referee: self.referee, left, span: nest.span(function, id) };
            race.run(function, nest, id, entrant);
            self.count += 1;
        }
        spills.restore(function);
        !loops.is_empty()
    }

    pub fn declare(self, module: &mut Module) {
        for number in 0..self.count {
            module.globals.push(Global { name: format!("race.{number}"), ty: Type::INT, is_constant: false });
        }
        if self.count > 0 {
            let referee = Function::new("tcc_referee".into(), Span::NONE, Role::Thunk, &[Type::INT; 2], Type::INT);
            module.functions.push(Function { linkage: Linkage::External { is_pure: false }, is_cold: true, ..referee });
        }
    }
}

/// The choices in which a loop's two copies differ.
#[derive(Default)]
struct Entrant {
    forks: Vec<Block>,
    selections: Vec<Value>,
    /// One of the forks moves an index that the next round uses.
    steers: bool,
}

/// A block that branches either to a choice's selections or else to its original branch.
pub struct Fork {
    pub block: Block,
    pub steers: bool,
}

/// The selections that the next round's condition must wait long for: of the larger child in a heap, or of a half in a
/// bisection.
fn steering_selections(function: &Function, nest: &Nest, id: LoopId) -> Vec<Value> {
    let is_carried = |value| {
        let mut variables = function.blocks[nest.header(id)].params.iter().take(MOST_VARIABLES);
        variables
            .any(|&it| !is_counter(function, nest, it) && dependence(function, nest, value, it) != Dependence::None)
    };
    let steers = |inst: &&Inst| {
        matches!(inst.op, Op::Select { condition, then, otherwise }
            if matches!(nest.op(function, condition), Some(Op::Compare(..)))
                && [then, otherwise].into_iter().any(|it| is_cursor(function, nest, condition, it) && is_carried(it)))
    };
    nest.insts(function, id).filter(steers).map(|inst| inst.result).collect()
}

struct Race {
    number: usize,
    ticket: GlobalId,
    referee: FuncId,
    /// The variable that holds the ticket while the loop runs.
    left: Value,
    span: Span,
}

impl Race {
    fn run(&self, function: &mut Function, nest: &Nest, id: LoopId, entrant: &Entrant) {
        let (header, latch) = (nest.header(id), nest.latch(id));
        let types = Vec::from_iter(function.blocks[header].params.iter().map(|&param| function.ty(param)));
        let start = function.add_block(&types);
        function.blocks[nest.preheader(id)].terminator.edge_mut(0).target = start;
        let mut exits = nest.loops.exits(id, function);
        exits.retain(|&(_, to)| !is_failure(function, to));
        for (from, exit) in exits {
            for leaving in function.split_edges(from, |_, edge| edge.target == exit) {
                self.hand_in(&mut Emitter::new(function, leaving, self.span), exit.into());
            }
        }

        let again = jump(function, latch).clone();
        let mut emitter = Emitter::new(function, header, self.span);
        let left = emitter.emit(Op::Load(self.left), Type::INT);
        let left = emitter.binary_with(BinaryOp::WrappingSubtract, left, TICKET_ROUND.into());
        emitter.initialize(self.left, left);
        // A test in each round would slow a tight loop, so only one that may never be entered again has it.
        if nest.loops[id].parent.is_none() && !entrant.steers {
            emitter.block = latch;
            let (is_valid, expired) =
                (emitter.compare_with(Comparison::GreaterOrEqual, left, 0), emitter.function.add_block(&types));
            let is_valid = emitter.emit(Op::Unary(UnaryOp::Likely, is_valid), Type::Bool);
            emitter.branch(is_valid, again.clone(), Edge { target: expired, ..again });
            emitter.block = expired;
            let args = emitter.function.blocks[expired].params[..].into();
            self.hand_in(&mut emitter, Edge { target: start, args });
        }

        let branching = entrant.add_branching_copy(emitter.function, &nest.loops[id].blocks).block(header);
        emitter.block = start;
        let address = emitter.emit(Op::GlobalAddress(self.ticket), Type::Address);
        let ticket = emitter.emit(Op::Load(address), Type::INT);
        emitter.initialize(self.left, ticket);
        let bit = emitter.binary_with(BinaryOp::And, ticket, TICKET_SELECTS.into());
        let selects = emitter.compare_with(Comparison::NotEqual, bit, 0);
        let [selecting, branching] =
            [header, branching].map(|target| Edge { target, args: emitter.function.blocks[start].params[..].into() });
        emitter.branch(selects, selecting, branching);
    }

    /// Stores what is left of the ticket, or a new one if it has run out.
    fn hand_in(&self, emitter: &mut Emitter, onward: Edge) {
        let address = emitter.emit(Op::GlobalAddress(self.ticket), Type::Address);
        let left = emitter.emit(Op::Load(self.left), Type::INT);
        let (is_valid, expired) =
            (emitter.compare_with(Comparison::GreaterOrEqual, left, 0), emitter.function.add_block(&[]));
        emitter.initialize(address, left);
        emitter.expect(is_valid, expired);
        emitter.terminate(Terminator::Jump(onward.clone()));

        emitter.block = expired;
        let args = [emitter.constant(self.number as i128, Type::INT), left].into_iter().collect();
        let ticket = emitter.emit(Op::Call { callee: self.referee, args, position: Position::INNER }, Type::INT);
        emitter.initialize(address, ticket);
        emitter.terminate(Terminator::Jump(onward));
    }
}

impl Entrant {
    fn add_branching_copy(&self, function: &mut Function, blocks: &[Block]) -> Copies {
        let copies = Copies::within(function, blocks);
        for &fork in &self.forks {
            settle(function, fork, 0);
            let original = settle(function, copies.block(fork), 1);
            insist_on_branch(function, original);
        }
        let selections = Vec::from_iter(self.selections.iter().map(|&selection| copies.value(selection)));
        for block in blocks.iter().map(|&block| copies.block(block)) {
            let mut hints = FxHashMap::default();
            for mut inst in std::mem::take(&mut function.blocks[block].insts) {
                if let Op::Select { condition, .. } = &mut inst.op
                    && selections.contains(&inst.result)
                {
                    let hint = Op::Unary(UnaryOp::Likely, *condition);
                    *condition =
                        *hints.entry(*condition).or_insert_with(|| function.append(block, hint, Type::Bool, inst.span));
                }
                function.blocks[block].insts.push(inst);
            }
        }
        copies
    }
}

/// Makes a fork always go one way, and gives the block that it then leads to.
fn settle(function: &mut Function, fork: Block, way: usize) -> Block {
    let target = function.successors(fork)[way];
    function.blocks[fork].terminator = Terminator::Jump(target.into());
    target
}

/// LLVM would make selections of small arms itself, unless told that the branch is predictable.
fn insist_on_branch(function: &mut Function, block: Block) {
    let condition = function.blocks[block].terminator.operands()[0];
    let hint = function.append(block, Op::Unary(UnaryOp::Predictable, condition), Type::Bool, Span::NONE);
    if let Terminator::Branch { condition, .. } = &mut function.blocks[block].terminator {
        *condition = hint;
    }
}
