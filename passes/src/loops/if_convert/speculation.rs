//! Runs the code behind a branch ahead of it, where the program might not have.
//!
//! Each check in that code becomes a test that leads, should it fail, to the original branch, which then traps just
//! where it would have, or not at all. Memory is read only where it is sure to exist whichever way the branch goes.

use rustc_hash::FxHashMap;
use tcc_diagnostics::Span;
use tcc_sil::{BinaryOp, Block, Comparison, Function, Inst, ObjectId, Op, Terminator, Type, Types, UnaryOp, Value};

use crate::{
    loops::{Nest, is_never_inline},
    prove::test_of,
    rewrite::{
        Emitter,
        integers::{self, Overflow, is_integer},
    },
};

/// Of a division by a constant, which is a multiplication and some shifts.
const DIVISION_COST: usize = 4;

/// None for an instruction that is too slow, or not safe, to run where the program would not.
pub fn cost(function: &Function, nest: &Nest, inst: &Inst) -> Option<usize> {
    let gives_integer = is_integer(function.ty(inst.result));
    match inst.op {
        Op::Binary(BinaryOp::UncheckedDivide | BinaryOp::UncheckedRemainder, _, divisor) if gives_integer => {
            let divisor = nest.number(function, divisor).filter(|&divisor| divisor > 0)?;
            Some(if divisor.count_ones() == 1 { 1 } else { DIVISION_COST })
        }
        Op::Binary(BinaryOp::Divide | BinaryOp::Remainder, ..) | Op::Unary(UnaryOp::SquareRoot, _) => None,
        Op::Convert(_, operand) if gives_integer && !is_integer(function.ty(operand)) => None,
        Op::Binary(..) | Op::CheckIndex { .. } | Op::Load(_) | Op::Take(_) | Op::Store { .. } | Op::Init { .. } => {
            Some(1)
        }
        Op::KeepAlive(_) | Op::Field(..) | Op::Struct(_) | Op::Const(_) => Some(0),
        Op::Element { .. } | Op::ObjectField { .. } | Op::StructField { .. } | Op::GlobalAddress(_) => Some(0),
        Op::Unary(..) | Op::Compare(..) | Op::Select { .. } | Op::Convert(..) => {
            inst.effects(function).is_speculatable().then_some(1)
        }
        _ => None,
    }
}

/// For each object, blocks that make it or touch its memory, in order.
type Accesses = FxHashMap<Value, Vec<Block>>;

fn find_accesses(function: &Function, nest: &Nest) -> Accesses {
    let mut accesses = Accesses::default();
    for &block in nest.cfg.order() {
        for inst in &function.blocks[block].insts {
            let object = match (&inst.op, inst.op.accessed_address().and_then(|address| nest.op(function, address))) {
                (Op::Alloc(..) | Op::AllocBuffer(..), _) => inst.result,
                (_, Some(&(Op::Element { buffer: object, .. } | Op::ObjectField { object, .. }))) => object,
                _ => continue,
            };
            let blocks = accesses.entry(object).or_default();
            if blocks.last().is_none_or(|&last| !nest.dominators.dominates(last, block)) {
                blocks.push(block);
            }
        }
    }
    accesses
}

pub struct Speculator<'a> {
    types: &'a Types,
    nest: &'a Nest,
    accesses: Option<Accesses>,
    pub has_changed: bool,
}

impl<'a> Speculator<'a> {
    pub fn new(types: &'a Types, nest: &'a Nest) -> Self {
        Self { types, nest, accesses: None, has_changed: false }
    }

    /// Puts what `write` writes before a block's branch, and gives the branch's span. If it gives up, nothing reaches
    /// that code.
    pub fn attempt(
        &mut self,
        function: &mut Function,
        block: Block,
        write: impl FnOnce(&mut Speculation) -> Option<()>,
    ) -> Option<Span> {
        let Self { types, nest, .. } = *self;
        let accesses = self.accesses.get_or_insert_with(|| find_accesses(function, nest));
        let span = function.blocks[block].terminator_span;
        let [start, original] = [(); 2].map(|()| function.add_block(&[]));
        let emitter = Emitter::new(function, start, span);
        let (copies, known, kept) = Default::default();
        write(&mut Speculation { types, nest, accesses, block, emitter, original, copies, known, kept })?;
        let branch = std::mem::replace(&mut function.blocks[block].terminator, Terminator::Jump(start.into()));
        function.terminate(original, branch, span);
        self.has_changed = true;
        Some(span)
    }
}

pub struct Speculation<'a> {
    types: &'a Types,
    nest: &'a Nest,
    accesses: &'a Accesses,
    /// The block that ends in the branch, and the one that the branch will move to.
    block: Block,
    pub original: Block,
    pub emitter: Emitter<'a>,
    copies: FxHashMap<Value, Value>,
    /// What has been written so far, so that two arms share what they have in common.
    known: FxHashMap<(Op, Type), Value>,
    /// The objects whose memory is touched.
    kept: Vec<Value>,
}

impl<'a> Speculation<'a> {
    /// Does all that the instructions do, which must each have a [`cost`], but for their stores.
    pub fn compute(&mut self, insts: &[Inst]) -> Option<()> {
        let mut has_stored = false;
        for inst in insts {
            match inst.op {
                Op::Load(_) | Op::Take(_) if has_stored => return None,
                Op::Take(_) if !self.types.is_trivial(self.emitter.function.ty(inst.result)) => return None,
                Op::Store { .. } | Op::Init { .. } => has_stored = true,
                _ => {}
            }
            if let Some(address) = inst.op.accessed_address() {
                self.require_memory(address)?;
            }
            let ty = self.emitter.function.ty(inst.result);
            let op = self.without_effect(inst.op.clone(), ty);
            let copy = self.share(op, ty);
            self.copies.insert(inst.result, copy);
        }
        Some(())
    }

    /// Ends a block in a branch between the code that follows and the original, which a race will settle.
    pub fn fork(&mut self) -> Block {
        let (fork, onward) = (self.emitter.block, self.emitter.function.add_block(&[]));
        let unsettled = self.emitter.constant(1, Type::Bool);
        self.emitter.branch(unsettled, onward, self.original);
        self.emitter.block = onward;
        fork
    }

    /// For the terminator.
    pub fn finish(&mut self) -> &mut Emitter<'a> {
        for object in std::mem::take(&mut self.kept) {
            self.share(Op::KeepAlive(object), Type::Unit);
        }
        &mut self.emitter
    }

    pub fn copy(&self, value: Value) -> Value {
        self.copies.get(&value).copied().unwrap_or(value)
    }

    fn without_effect(&mut self, mut op: Op, ty: Type) -> Op {
        op.for_each_operand_mut(|operand| *operand = self.copy(*operand));
        match op {
            Op::CheckIndex { .. } => {
                self.require(op);
                Op::Zero
            }
            Op::Binary(binary, left, right) if is_integer(ty) => match integers::classify(binary) {
                Some((arithmetic, Overflow::Traps)) => {
                    self.require(op);
                    Op::Binary(arithmetic.op(Overflow::Wraps), left, right)
                }
                _ => Op::Binary(integers::speculated(binary), left, right),
            },
            Op::Take(address) => Op::Load(address),
            Op::Store { .. } | Op::Init { .. } | Op::KeepAlive(_) => Op::Zero,
            op => op,
        }
    }

    fn require_memory(&mut self, address: Value) -> Option<()> {
        let function = &*self.emitter.function;
        let Some(op) = self.nest.op(function, address) else {
            // The user's functions are given addresses only of variables.
            return (function.span.is_user() && function.params().contains(&address)).then_some(());
        };
        match *op {
            Op::Slot(_) | Op::GlobalAddress(_) => Some(()),
            Op::StructField { base, .. } => self.require_memory(base),
            // The condition may be what shows that the object is of a subclass.
            Op::ObjectField { object, kind, .. } if self.types.objects[kind].base.is_none() => {
                self.require_object(object, kind)
            }
            // `prove` may have removed the index's check because of the very condition, so it is tested anew.
            Op::Element { buffer, kind, index } => {
                let insts = &function.blocks[self.block].insts;
                let is_touched = insts.iter().any(|inst| inst.op.accessed_address() == Some(address));
                self.require_object(buffer, kind)?;
                if !is_touched {
                    let count =
                        self.share(Op::ObjectField { object: self.copy(buffer), kind, field: 0 }, Type::Address);
                    let count = self.share(Op::Load(count), Type::INT);
                    self.require(Op::CheckIndex { index: self.copy(index), count });
                }
                Some(())
            }
            _ => None,
        }
    }

    /// An object exists if it has been touched on every way to the branch. An array's does unless its variable is empty.
    fn require_object(&mut self, object: Value, kind: ObjectId) -> Option<()> {
        let position = |block| self.nest.cfg.position(block);
        let blocks = self.accesses.get(&object).map_or(&[][..], Vec::as_slice);
        let earlier = &blocks[..blocks.partition_point(|&block| position(block) <= position(self.block))];
        let copy = self.copy(object);
        if !earlier.last().is_some_and(|&block| self.nest.dominators.dominates(block, self.block)) {
            let is_cast = matches!(self.nest.op(self.emitter.function, object), Some(Op::CastRef(_)));
            (is_never_inline(self.types, kind) && !is_cast).then_some(())?;
            let nothing = self.share(Op::Zero, self.emitter.function.ty(object));
            let exists = self.share(Op::Compare(Comparison::NotEqual, copy, nothing), Type::Bool);
            self.require(Op::Check(exists, "".into()));
        }
        self.kept.push(copy);
        Some(())
    }

    /// Leaves for the original branch unless the check would pass.
    fn require(&mut self, check: Op) {
        self.known.entry((check.clone(), Type::Unit)).or_insert_with(|| {
            let condition = test_of(&mut self.emitter, &check);
            self.emitter.expect(condition, self.original);
            condition
        });
    }

    fn share(&mut self, op: Op, ty: Type) -> Value {
        *self.known.entry((op.clone(), ty)).or_insert_with(|| self.emitter.emit(op, ty))
    }
}
