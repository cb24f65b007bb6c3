//! Keeps a loop both with selections and with branches, where only its data can tell which is the quicker.
//!
//! ```swift
//! if a[i] < b[j] { i += 1 } else { j += 1 }
//! ```
//!
//! With selections, each round waits for the last to learn what to load. That beats a wrong guess in every other round,
//! but takes three times as long as a right one in each. So each copy counts its rounds, and now and then the runtime's
//! referee times the two and says which is to run. They do the same, so its verdict changes nothing but speed.
//! After Răducanu et al., "Micro adaptivity in Vectorwise".

use cranelift_entity::EntityRef;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use tcc_abi::{TICKET_ROUND, TICKET_SELECTS};
use tcc_diagnostics::Span;
use tcc_sil::{
    BinaryOp, Block, Cfg, Comparison, Edge, FuncId, Function, Global, GlobalId, Linkage, LoopId, Module, Op, Position,
    Role, Terminator, Type, UnaryOp, Value,
};

use crate::{
    loops::{Nest, is_failure, jump},
    rewrite::{Copies, Emitter, blocks_size},
};

const LARGEST_LOOP: usize = 160;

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

    /// Each fork is a block that branches either to a choice's selections or else to its original branch.
    pub fn hold(&mut self, function: &mut Function, forks: &[Block]) {
        if forks.is_empty() {
            return;
        }
        let nest = Nest::canonical(function, Cfg::new(function));
        let mut loops = IndexMap::<LoopId, Vec<Block>, FxBuildHasher>::default();
        for &fork in forks {
            loops.entry(nest.loops.innermost(fork).expect("a choice is in a loop")).or_default().push(fork);
        }
        let outside_uses = nest.outside_uses(function);
        let spilled = loops.keys().flat_map(|&id| &outside_uses[nest.header(id)]).map(|&(value, _)| value);
        let mut spills = nest.spill(function, spilled);
        for (&id, forks) in &loops {
            let spent = spills.add_variable(function, Type::INT);
            let ticket = GlobalId::new(self.first_ticket.index() + self.count);
            let race = Race { number: self.count, ticket, referee: self.referee, spent, span: nest.span(function, id) };
            race.count_rounds(function, &nest, id);
            race.add_copy(function, &nest, id, forks);
            self.count += 1;
        }
        spills.restore(function);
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

struct Race {
    number: usize,
    ticket: GlobalId,
    referee: FuncId,
    /// The variable that holds how much of the ticket this run of the loop has used.
    spent: Value,
    span: Span,
}

impl Race {
    /// The count is looked at only when the loop ends, so that it costs the loop no branch.
    fn count_rounds(&self, function: &mut Function, nest: &Nest, id: LoopId) {
        let mut emitter = Emitter::new(function, nest.header(id), self.span);
        let spent = emitter.emit(Op::Load(self.spent), Type::INT);
        let spent = emitter.binary_with(BinaryOp::WrappingAdd, spent, TICKET_ROUND.into());
        emitter.initialize(self.spent, spent);

        for (from, exit) in nest.loops.exits(id, function) {
            if !is_failure(function, exit) {
                for tally in function.split_edges(from, |_, edge| edge.target == exit) {
                    self.pay(&mut Emitter::new(function, tally, self.span), exit);
                }
            }
        }
    }

    fn pay(&self, emitter: &mut Emitter, exit: Block) {
        let address = emitter.emit(Op::GlobalAddress(self.ticket), Type::Address);
        let [ticket, spent] = [address, self.spent].map(|address| emitter.emit(Op::Load(address), Type::INT));
        let ticket = emitter.binary(BinaryOp::WrappingSubtract, ticket, spent);
        emitter.initialize(address, ticket);
        let (is_valid, expired) =
            (emitter.compare_with(Comparison::GreaterOrEqual, ticket, 0), emitter.function.add_block(&[]));
        emitter.expect(is_valid, expired);
        emitter.jump(exit, []);

        emitter.block = expired;
        let args = [emitter.constant(self.number as i128, Type::INT), ticket].into_iter().collect();
        let ticket = emitter.emit(Op::Call { callee: self.referee, args, position: Position::INNER }, Type::INT);
        emitter.initialize(address, ticket);
        emitter.jump(exit, []);
    }

    fn add_copy(&self, function: &mut Function, nest: &Nest, id: LoopId, forks: &[Block]) {
        let copies = Copies::within(function, &nest.loops[id].blocks);
        for &fork in forks {
            settle(function, fork, 0);
            let original = settle(function, copies.block(fork), 1);
            insist_on_branch(function, original);
        }

        let selecting = jump(function, nest.preheader(id)).clone();
        let branching = Edge { target: copies.block(selecting.target), ..selecting.clone() };
        let mut emitter = Emitter::new(function, nest.preheader(id), self.span);
        let nothing = emitter.constant(0, Type::INT);
        emitter.initialize(self.spent, nothing);
        let address = emitter.emit(Op::GlobalAddress(self.ticket), Type::Address);
        let ticket = emitter.emit(Op::Load(address), Type::INT);
        let bit = emitter.binary_with(BinaryOp::And, ticket, TICKET_SELECTS.into());
        let selects = emitter.compare(Comparison::NotEqual, bit, nothing);
        emitter.branch(selects, selecting, branching);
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
