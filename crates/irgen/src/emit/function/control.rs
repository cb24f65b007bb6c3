//! Blocks, the edges between them and terminators.

use cranelift_entity::EntityRef;
use inkwell::{
    IntPredicate,
    basic_block::BasicBlock,
    values::{FunctionValue, PhiValue},
};
use smallvec::smallvec;
use tcc_sil::{Block, Edge, Terminator};

use super::Emitter;
use crate::llvm::{Likelihood, Val};

/// Unoptimized code tests this many cases one by one, which is quicker to compile than a switch.
const MOST_CASES_TESTED_IN_TURN: usize = 8;

/// How control and values enter a block.
#[derive(Clone)]
pub struct Entrance<'ctx> {
    block: BasicBlock<'ctx>,
    /// One for each piece of each parameter.
    inlets: Vec<Inlet<'ctx>>,
}

#[derive(Clone, Copy)]
enum Inlet<'ctx> {
    Phi(PhiValue<'ctx>),
    /// Edges copy a large value here, and the block copies it on, as another argument may still be the old value.
    Memory {
        address: Val<'ctx>,
        size: u32,
    },
}

impl<'ctx> Emitter<'_, 'ctx> {
    pub(super) fn create_block(&mut self, definition: FunctionValue<'ctx>, id: Block) {
        let builder = self.builder;
        let name = if self.unit.style.has_names { format!("bb{}", id.index()) } else { String::new() };
        let block = builder.context.append_basic_block(definition, &name);
        builder.enter(block);
        let params = if id == Block::ENTRY { &[] } else { &self.function.blocks[id].params[..] };
        let mut inlets = Vec::new();
        for layout in params.iter().map(|&param| self.layout(param)) {
            if layout.is_large() {
                inlets.push(Inlet::Memory { address: builder.stack_memory(layout.size), size: layout.size });
            } else {
                inlets.extend(layout.pieces().map(|scalar| Inlet::Phi(builder.phi(scalar))));
            }
        }
        self.entrances[id] = Some(Entrance { block, inlets });
    }

    fn entrance(&self, id: Block) -> &Entrance<'ctx> {
        self.entrances[id].as_ref().expect("the block is reachable")
    }

    pub(super) fn enter_block(&mut self, id: Block) {
        let Entrance { block, inlets } = self.entrance(id).clone();
        self.builder.enter(block);
        let mut inlets = inlets.into_iter();
        for &param in &self.function.blocks[id].params {
            let mut pieces = smallvec![];
            pieces.extend(inlets.by_ref().take(self.layout(param).pieces().count()).map(|inlet| match inlet {
                Inlet::Phi(phi) => phi.as_basic_value(),
                Inlet::Memory { address, size } => self.copy_to_frame(address, size),
            }));
            self.values[param] = pieces;
        }
    }

    pub(super) fn terminator(&mut self, terminator: &Terminator) {
        let builder = self.builder;
        match terminator {
            Terminator::Jump(edge) => builder.jump(self.leave_by(edge)),
            Terminator::Branch { condition, then, otherwise } => {
                let is_alone = then.target != otherwise.target;
                let likelihood = self.hints.get(condition).copied().unwrap_or(Likelihood::Unknown);
                let then = match likelihood {
                    Likelihood::Predictable => self.past_barrier(then),
                    _ => self.destination(then, is_alone),
                };
                let otherwise = self.destination(otherwise, is_alone);
                builder.branch(self.scalar(*condition), likelihood, then, otherwise);
            }
            Terminator::Switch { value, cases, default } => {
                self.switch(self.scalar(*value), cases.iter().map(|(bits, edge)| (*bits, edge)).collect(), default);
            }
            Terminator::SwitchObject { object, cases, default } => {
                let kind = self.unit.kind_of(self.live_object(*object));
                let cases = cases.iter().map(|(kind, edge)| (self.layouts.object(*kind).kind.into(), edge));
                self.switch(kind, cases.collect(), default);
            }
            Terminator::Return(value) => self.give_back(&self.values[*value]),
            Terminator::TailCall { callee, args } => self.tail_call(*callee, args),
            Terminator::Trap(message) => self.trap(self.unit.message(*message)),
            Terminator::Unreachable => builder.unreachable(),
        }
    }

    fn switch(&self, value: Val<'ctx>, cases: Vec<(u64, &Edge)>, default: &Edge) {
        let builder = self.builder;
        if !self.unit.is_optimized && cases.len() <= MOST_CASES_TESTED_IN_TURN {
            for (bits, edge) in cases {
                builder.guard(builder.compare_with(IntPredicate::NE, value, bits), self.destination(edge, true));
            }
            return builder.jump(self.leave_by(default));
        }
        self.set_apart();
        let cases: Vec<_> = cases.into_iter().map(|(bits, edge)| (bits, self.destination(edge, false))).collect();
        builder.switch(value, &cases, self.destination(default, false));
    }

    /// Starts a new block for a terminator that LLVM's fast instruction selector cannot handle, as the slow one takes
    /// over the whole block that it is in.
    pub(super) fn set_apart(&self) {
        if !self.unit.is_optimized {
            let block = self.builder.next_block("");
            self.builder.jump(block);
            self.builder.enter(block);
        }
    }

    /// The block to branch to for one of several edges. `is_alone` says that no other has the same target.
    fn destination(&self, edge: &Edge, is_alone: bool) -> BasicBlock<'ctx> {
        if self.entrance(edge.target).inlets.iter().all(|inlet| is_alone && matches!(inlet, Inlet::Phi(_))) {
            return self.leave_by(edge);
        }
        self.builder.side_block("", || self.builder.jump(self.leave_by(edge)))
    }

    /// A way along an edge that LLVM cannot turn into selections, though it has no code.
    fn past_barrier(&self, edge: &Edge) -> BasicBlock<'ctx> {
        let block = self.builder.next_block("");
        let current = self.builder.block();
        self.builder.enter(block);
        self.unit.call_intrinsic("llvm.sideeffect", &[]);
        self.builder.jump(self.leave_by(edge));
        self.builder.enter(current);
        block
    }

    /// Passes an edge's arguments from the current block, and gives its target.
    fn leave_by(&self, edge: &Edge) -> BasicBlock<'ctx> {
        let entrance = self.entrance(edge.target);
        for (inlet, piece) in entrance.inlets.iter().zip(edge.args.iter().flat_map(|&arg| &self.values[arg])) {
            match *inlet {
                Inlet::Phi(phi) => phi.add_incoming(&[(piece, self.builder.block())]),
                Inlet::Memory { address, size } => self.builder.copy(address, *piece, size.into()),
            }
        }
        entrance.block
    }
}
