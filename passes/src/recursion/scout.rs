//! Copies of code that only find out which way it will go.

use cranelift_entity::EntitySet;
use tcc_sil::{Block, Cfg, Definition, Definitions, Function, Inst, Op, Value};

use crate::rewrite::Copies;

/// The blocks from which one of these can be reached, themselves included.
pub fn leading_to(cfg: &Cfg, ends: impl IntoIterator<Item = Block>) -> EntitySet<Block> {
    let (mut leading, mut pending) = (EntitySet::new(), Vec::from_iter(ends));
    while let Some(block) = pending.pop() {
        if !leading.contains(block) {
            leading.insert(block);
            pending.extend(cfg.predecessors(block));
        }
    }
    leading
}

/// The values that decide which way some blocks go, with the checks that make it safe to compute them.
pub struct Scout {
    needed: EntitySet<Value>,
}

impl Scout {
    /// `deciding` must hold the predecessors of each of its blocks. `wanted` are further values to compute.
    pub fn new(function: &Function, cfg: &Cfg, deciding: &EntitySet<Block>, mut wanted: Vec<Value>) -> Self {
        let definitions = Definitions::new(function, cfg);
        for data in deciding.iter().map(|block| &function.blocks[block]) {
            wanted.extend(data.terminator.operands());
            wanted.extend(data.insts.iter().filter(|inst| is_guard(inst)).map(|inst| inst.result));
        }
        let mut needed = EntitySet::new();
        while let Some(value) = wanted.pop() {
            if needed.contains(value) {
                continue;
            }
            needed.insert(value);
            if let Some(op) = definitions.op(function, value) {
                op.for_each_operand(|operand| wanted.push(operand));
            } else if let Some(Definition::Param { block, index }) = definitions.get(value) {
                wanted.extend(function.arguments_for(cfg, block, index as usize));
            }
        }
        Self { needed }
    }

    pub fn needs(&self, value: Value) -> bool {
        self.needed.contains(value)
    }

    /// Leaves in the copy of a block only what is needed. Whatever else it computed becomes zero.
    pub fn strip(&self, original: &[Inst], block: Block, copies: &Copies, target: &mut Function) {
        for (inst, copy) in original.iter().zip(&mut target.blocks[copies.block(block)].insts) {
            if !self.needs(inst.result) {
                copy.op = Op::Zero;
            }
        }
    }
}

/// Whether a later load may be valid only because this has run.
pub fn is_guard(inst: &Inst) -> bool {
    matches!(inst.op, Op::Check(..) | Op::CheckIndex { .. } | Op::KeepAlive(_))
}
