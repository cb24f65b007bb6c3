//! Where each value is defined, and how often it is used.

use cranelift_entity::SecondaryMap;

use super::Cfg;
use crate::{Block, Function, Inst, Op, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    Param { block: Block, index: u32 },
    Inst { block: Block, index: u32 },
}

impl Definition {
    pub fn block(self) -> Block {
        let (Self::Param { block, .. } | Self::Inst { block, .. }) = self;
        block
    }
}

/// Stays true while instructions are only changed in place or appended.
#[derive(Clone, Debug)]
pub struct Definitions(SecondaryMap<Value, Option<Definition>>);

impl Definitions {
    pub fn new(function: &Function, cfg: &Cfg) -> Self {
        let mut table = SecondaryMap::new();
        table.resize(function.value_types.len());
        for &block in cfg.order() {
            let data = &function.blocks[block];
            for (index, &param) in (0..).zip(&data.params) {
                table[param] = Some(Definition::Param { block, index });
            }
            for (index, inst) in (0..).zip(&data.insts) {
                table[inst.result] = Some(Definition::Inst { block, index });
            }
        }
        Self(table)
    }

    /// None for a value that no reachable block defined.
    pub fn get(&self, value: Value) -> Option<Definition> {
        self.0[value]
    }

    pub fn block(&self, value: Value) -> Option<Block> {
        self.0[value].map(Definition::block)
    }

    pub fn inst<'f>(&self, function: &'f Function, value: Value) -> Option<&'f Inst> {
        match self.0[value]? {
            Definition::Inst { block, index } => Some(&function.blocks[block].insts[index as usize]),
            Definition::Param { .. } => None,
        }
    }

    pub fn op<'f>(&self, function: &'f Function, value: Value) -> Option<&'f Op> {
        self.inst(function, value).map(|inst| &inst.op)
    }

    /// The bits of a value that is a `Const`.
    pub fn constant(&self, function: &Function, value: Value) -> Option<u64> {
        match self.op(function, value)? {
            Op::Const(bits) => Some(*bits),
            _ => None,
        }
    }
}

/// How many times reachable instructions, terminators and edges read each value.
pub fn use_counts(function: &Function, cfg: &Cfg) -> SecondaryMap<Value, u32> {
    let mut counts = SecondaryMap::new();
    counts.resize(function.value_types.len());
    for &block in cfg.order() {
        function.blocks[block].for_each_use(|value| counts[value] += 1);
    }
    counts
}
