//! `constant-folding`: works out at compile time what does not depend on the input, and simplifies the rest.
//!
//! ```swift
//! let size = 4 * 1024                  // 4096
//! let pair = (size, n)
//! if let x = Optional(pair.1) { ... }  // `x` is `n`, and there is no test
//! ```
//!
//! Each rule replaces an instruction by one that gives the same result and traps for the same operands. An operation
//! on constants that would trap is left to do so at run time. Scalar constants are gathered in the entry block, each
//! once, so that equal constants are equal values to every later pass.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use tcc_diagnostics::Span;
use tcc_sil::{Block, Cfg, Edge, Function, Inst, Module, ObjectId, Op, Terminator, Type, Types, UnaryOp, Value};

use super::constants::{self, is_plain_scalar};
use crate::{Context, rewrite::integers};

mod literals;
mod rules;

pub fn run(module: &mut Module, _: &mut Context) {
    for function in module.functions.values_mut().filter(|function| function.has_body()) {
        fold(&module.types, function);
    }
}

/// Returns whether the control flow changed.
pub fn fold(types: &Types, function: &mut Function) -> bool {
    let cfg = Cfg::new(function);
    let count = function.value_types.len();
    let mut folder = Folder {
        types,
        function,
        block: Block::ENTRY,
        span: Span::NONE,
        replacements: SecondaryMap::with_capacity(count),
        definitions: SecondaryMap::with_capacity(count),
        constants: FxHashMap::default(),
        prologue: Vec::new(),
    };
    let mut has_changed = false;
    for &block in cfg.order() {
        has_changed |= folder.fold_block(block);
    }
    let prologue = folder.prologue;
    function.blocks[Block::ENTRY].insts.splice(0..0, prologue);
    function.clear_unreachable_blocks(&if has_changed { Cfg::new(function) } else { cfg });
    has_changed
}

/// Where an instruction that has been kept is.
#[derive(Clone, Copy, Default)]
enum Home {
    #[default]
    Unknown,
    Prologue(u32),
    Block(Block, u32),
}

struct Folder<'a> {
    types: &'a Types,
    function: &'a mut Function,
    block: Block,
    span: Span,
    replacements: SecondaryMap<Value, Option<Value>>,
    definitions: SecondaryMap<Value, Home>,
    constants: FxHashMap<(Op, Type), Value>,
    prologue: Vec<Inst>,
}

/// What a rule makes of an instruction.
enum Folded {
    Value(Value),
    Op(Op),
}

impl Folder<'_> {
    fn fold_block(&mut self, block: Block) -> bool {
        self.block = block;
        let insts = std::mem::take(&mut self.function.blocks[block].insts);
        self.function.blocks[block].insts.reserve(insts.len());
        for mut inst in insts {
            inst.op.for_each_operand_mut(|value| *value = self.replacements[*value].unwrap_or(*value));
            self.span = inst.span;
            let value = self.place(inst.op, self.function.ty(inst.result), Some(inst.result));
            self.replacements[inst.result] = Some(value);
        }
        let mut terminator = std::mem::replace(&mut self.function.blocks[block].terminator, Terminator::Unreachable);
        terminator.for_each_value_mut(|value| *value = self.replacements[*value].unwrap_or(*value));
        self.span = self.function.blocks[block].terminator_span;
        let taken = self.decide(&mut terminator);
        let has_changed = taken.is_some();
        self.function.blocks[block].terminator = taken.map_or(terminator, Terminator::Jump);
        has_changed
    }

    /// Simplifies an operation, and adds to the block whatever is left of it.
    fn place(&mut self, mut op: Op, ty: Type, result: Option<Value>) -> Value {
        loop {
            if let Some(bits) = constants::evaluate(self.function, &op, ty, |value| self.bits(value)) {
                op = Op::Const(bits);
                break;
            }
            match self.rewrite(&op, ty) {
                Some(Folded::Value(value)) => return value,
                Some(Folded::Op(simpler)) => op = simpler,
                None => break,
            }
        }
        let is_constant = match op {
            Op::Const(_) => is_plain_scalar(ty),
            Op::Zero => ty == Type::Unit,
            Op::GlobalAddress(_) => true,
            _ => false,
        };
        if is_constant && let Some(&value) = self.constants.get(&(op.clone(), ty)) {
            return value;
        }
        let result = result.unwrap_or_else(|| self.function.value_types.push(ty));
        if is_constant {
            self.constants.insert((op.clone(), ty), result);
            self.definitions[result] = Home::Prologue(self.prologue.len() as u32);
            self.prologue.push(Inst { result, op, span: Span::NONE });
        } else {
            let insts = &mut self.function.blocks[self.block].insts;
            self.definitions[result] = Home::Block(self.block, insts.len() as u32);
            insts.push(Inst { result, op, span: self.span });
        }
        result
    }

    fn emit(&mut self, op: Op, ty: Type) -> Value {
        self.place(op, ty, None)
    }

    fn constant(&mut self, number: i128, ty: Type) -> Value {
        self.emit(Op::Const(integers::encode(number, ty)), ty)
    }

    fn op(&self, value: Value) -> Option<&Op> {
        match self.definitions[value] {
            Home::Unknown => None,
            Home::Prologue(index) => Some(&self.prologue[index as usize].op),
            Home::Block(block, index) => Some(&self.function.blocks[block].insts[index as usize].op),
        }
    }

    fn bits(&self, value: Value) -> Option<u64> {
        match self.op(value)? {
            Op::Const(bits) => Some(*bits),
            _ => None,
        }
    }

    fn number(&self, value: Value) -> Option<i128> {
        self.bits(value).map(|bits| integers::decode(bits, self.function.ty(value)))
    }

    /// The instruction that made the object, whatever family it is now seen as.
    fn origin(&self, object: Value) -> Option<&Op> {
        match self.op(object)? {
            Op::CastRef(inner) => self.op(*inner),
            op => Some(op),
        }
    }

    fn kind_of(&self, object: Value) -> Option<ObjectId> {
        match self.origin(object)? {
            Op::Alloc(kind, _) | Op::StaticObject(kind) => Some(*kind),
            _ => None,
        }
    }

    /// The edge that a terminator is sure to take, if there is one.
    fn decide(&mut self, terminator: &mut Terminator) -> Option<Edge> {
        match terminator {
            Terminator::Branch { condition, then, otherwise } => {
                if let Some(&Op::Unary(UnaryOp::Not, opposite)) = self.op(*condition) {
                    *condition = opposite;
                    std::mem::swap(then, otherwise);
                }
                let holds = then == otherwise || self.bits(*condition)? != 0;
                Some(if holds { then } else { otherwise }.clone())
            }
            Terminator::Switch { cases, default, .. } if cases.iter().all(|(_, edge)| edge == default) => {
                Some(default.clone())
            }
            Terminator::Switch { value, cases, default } => {
                if let Some(bits) = self.bits(*value) {
                    return Some(cases.iter().find(|case| case.0 == bits).map_or(&*default, |case| &case.1).clone());
                }
                // Later passes learn more from a comparison.
                if let [(bits, then)] = &cases[..] {
                    let expected = self.emit(Op::Const(*bits), self.function.ty(*value));
                    let condition = self.emit(Op::Compare(tcc_sil::Comparison::Equal, *value, expected), Type::Bool);
                    *terminator = Terminator::Branch { condition, then: then.clone(), otherwise: default.clone() };
                    return self.decide(terminator);
                }
                None
            }
            Terminator::SwitchObject { object, cases, default } => {
                let kind = self.kind_of(*object)?;
                Some(cases.iter().find(|case| case.0 == kind).map_or(&*default, |case| &case.1).clone())
            }
            _ => None,
        }
    }
}
