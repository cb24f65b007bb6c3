//! Marks the choices that keep the best element so far, so that they are branches after all.
//!
//! ```swift
//! for j in i + 1..<n { if a[j] < a[least] { least = j } }
//! ```
//!
//! A record is seldom broken. As a selection, each round would have to wait for the last to learn what to load.

use tcc_sil::{Block, Definition, Function, Module, Op, Type, UnaryOp, Value};

use super::data::{Dependence, dependence};
use crate::{Context, loops::Nest, rewrite::Emitter};

pub fn run(_: &Module, function: &mut Function, nest: &Nest, _: &mut Context) -> bool {
    let mut records = Vec::new();
    for &block in nest.cfg.order() {
        let Some(id) = nest.loops.innermost(block) else { continue };
        let is_carried = |value| matches!(nest.definitions.get(value), Some(Definition::Param { block, .. }) if block == nest.header(id));
        for (index, inst) in function.blocks[block].insts.iter().enumerate() {
            let Op::Select { condition, then, otherwise } = inst.op else { continue };
            let is_record = |kept, new| {
                is_carried(kept)
                    && dependence(function, nest, condition, kept) == Dependence::ThroughMemory
                    && dependence(function, nest, new, kept) == Dependence::None
                    && replaces(function, nest, block, kept, inst.result)
            };
            if is_record(then, otherwise) || is_record(otherwise, then) {
                records.push((block, index, is_record(then, otherwise)));
            }
        }
    }
    for &(block, index, keeps_if_true) in records.iter().rev() {
        let mut rest = function.blocks[block].insts.split_off(index);
        let mut emitter = Emitter::new(function, block, rest[0].span);
        let Op::Select { condition, then, otherwise } = &mut rest[0].op else { unreachable!("a record is selected") };
        if !keeps_if_true {
            *condition = emitter.not(*condition);
            std::mem::swap(then, otherwise);
        }
        *condition = emitter.emit(Op::Unary(UnaryOp::Likely, *condition), Type::Bool);
        function.blocks[block].insts.append(&mut rest);
    }
    !records.is_empty()
}

/// Whether the next value of a parameter of the block's loop is the selected one, or a merge that may be.
fn replaces(function: &Function, nest: &Nest, block: Block, param: Value, selected: Value) -> bool {
    let recurrence = nest.loops.innermost(block).and_then(|id| nest.recurrence(function, id, param));
    recurrence.is_some_and(|(_, next)| next == selected || nest.op(function, next).is_none())
}
